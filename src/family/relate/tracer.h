/* The kinship of a few people, the subjects, with any number of others, in linear memory.
 *
 * Call tracer_start(), then tracer_include() for each of the others, then tracer_run(). All memory
 * is taken at the start, so tracing cannot fail. */
#ifndef PARLOR_FAMILY_RELATE_TRACER_H
#define PARLOR_FAMILY_RELATE_TRACER_H

#include "family/graph.h"
#include "family/walk.h"

enum { TRACER_MOST_SUBJECTS = 16 };

typedef struct {
    const Graph *graph;
    Walk walk;
    Person subjects[TRACER_MOST_SUBJECTS];
    size_t subject_count;
    size_t ancestor_count; /* the walk starts with the subjects and their ancestors */
    uint32_t *places;      /* of each person in the walk */
    double *values;        /* for each place, one for each subject */
    size_t room;
} Tracer;

/* False when memory runs out. tracer_free() is safe either way. */
bool tracer_init(Tracer *tracer, const Graph *graph);

void tracer_start(Tracer *tracer, const Person *subjects, size_t count);

static inline void tracer_include(Tracer *tracer, Person other)
{
    walk_add(&tracer->walk, other);
}

/* How many subjects there is room for on a walk like the present one; at least 1. */
size_t tracer_capacity(const Tracer *tracer);

/* Drops the subjects past tracer_capacity(). `inbreeding` must hold F for the ancestors that the
 * subjects have in common with the others. */
void tracer_run(Tracer *tracer, const double *inbreeding);

static inline double tracer_kinship(const Tracer *tracer, size_t subject, Person other)
{
    return tracer->values[tracer->places[other] * tracer->subject_count + subject];
}

void tracer_free(Tracer *tracer);

#endif
