/* Coefficients of inbreeding (Wright's F) and of kinship. Parents who are unknown count as
 * unrelated to everybody, and only birth links count. */
#ifndef PARLOR_FAMILY_RELATE_COEFFICIENTS_H
#define PARLOR_FAMILY_RELATE_COEFFICIENTS_H

#include "family/relate/tracer.h"

typedef struct {
    const Graph *graph;
    double *inbreeding; /* of each person; 0 until it is found */
    bool *known;
    Tracer tracer;
} Coefficients;

/* False when memory runs out. coefficients_free() is safe either way. */
bool coefficients_init(Coefficients *coefficients, const Graph *graph);

/* Makes F known for `people`, who must include all their own ancestors. NULL stands for the
 * first `count`. */
parlor_status coefficients_find_inbreeding(Coefficients *coefficients, const Person *people,
                                           size_t count, const parlor_observer *observer,
                                           parlor_error *error);

/* F must be known for the ancestors that the two have in common. */
double coefficients_kinship(Coefficients *coefficients, Person a, Person b);

/* Runs `tracer` from one person to everybody. F must be known for them and their ancestors. */
void coefficients_trace_all(Coefficients *coefficients, Person person);

void coefficients_free(Coefficients *coefficients);

#endif
