/* A relationship as a chart in Graphviz's language. */
#ifndef PARLOR_FAMILY_RELATE_CHART_H
#define PARLOR_FAMILY_RELATE_CHART_H

#include "family/relate/relate.h"

/* Appends the result of relate_pair(). */
parlor_status chart_add(Buffer *out, const Relater *relater, parlor_error *error);

#endif
