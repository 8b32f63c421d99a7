/* F by the tabular method, generation by generation, keeping the kinship only of those who still
 * have children to come: the frontier. Time is people × width and memory is width², whatever the
 * depth of the pedigree. */
#ifndef PARLOR_FAMILY_RELATE_FRONTIER_H
#define PARLOR_FAMILY_RELATE_FRONTIER_H

#include "family/graph.h"

/* A table of 128 MiB. */
#define FRONTIER_WIDEST 4096

typedef struct {
    Person person;
    uint32_t row; /* these three are NOBODY for somebody without a row in the table */
    uint32_t parent_rows[2];
} FrontierStep;

typedef struct {
    ARRAY(FrontierStep) steps;
    size_t width;
} Frontier;

/* `people` is as for coefficients_find_inbreeding(). These two are false when memory runs out.
 * frontier_free() is safe either way. */
bool frontier_plan(Frontier *frontier, const Graph *graph, const Person *people, size_t count);
bool frontier_find_inbreeding(const Frontier *frontier, double *inbreeding);

void frontier_free(Frontier *frontier);

#endif
