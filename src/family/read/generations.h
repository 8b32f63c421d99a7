/* Numbering the generations of a family, which is also how ancestry loops are found. */
#ifndef PARLOR_FAMILY_READ_GENERATIONS_H
#define PARLOR_FAMILY_READ_GENERATIONS_H

#include "family/graph.h"
#include "family/read/findings.h"

/* Fills graph->generations, and adds a finding for each loop. False when memory runs out. */
bool generations_number(Graph *graph, Findings *findings);

#endif
