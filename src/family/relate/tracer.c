/* The relationship matrix is A = T D T', where T[i][j] is the share of i's genes that came from
 * ancestor j, and D[j] is the variance that arose in j, which depends on F of j's parents
 * (Meuwissen and Luo, 1992). One column of A takes two passes and linear memory (Colleau, 2002):
 * up through one person's ancestors for T', then down to whoever is of interest for T.
 *
 * The passes wait on memory, and animals of one herd share most of their ancestors. So several
 * columns side by side cost little more than one. */
#include "family/relate/tracer.h"

/* 64 MiB, of which only what is used is ever touched. */
enum { MOST_SPARE_VALUES = 8 << 20 };

bool tracer_init(Tracer *tracer, const Graph *graph)
{
    size_t people = graph->people.count;
    size_t room = people + size_min(people * (TRACER_MOST_SUBJECTS - 1), MOST_SPARE_VALUES);
    *tracer = (Tracer){.graph = graph,
                       .places = array_new(people, sizeof *tracer->places),
                       .values = array_new(room, sizeof *tracer->values),
                       .room = room};
    return walk_init(&tracer->walk, &graph->parents, people) && tracer->places && tracer->values;
}

void tracer_start(Tracer *tracer, const Person *subjects, size_t count)
{
    walk_clear(&tracer->walk);
    for (size_t i = 0; i < count; i++) {
        tracer->subjects[i] = subjects[i];
        walk_add(&tracer->walk, subjects[i]);
    }
    tracer->subject_count = count;
    tracer->ancestor_count = tracer->walk.count;
}

size_t tracer_capacity(const Tracer *tracer)
{
    return size_min(tracer->room / size_max(tracer->walk.count, 1), TRACER_MOST_SUBJECTS);
}

static double *values_of(const Tracer *tracer, Person person)
{
    return tracer->values + tracer->places[person] * tracer->subject_count;
}

static void add_half(double *restrict sums, const double *restrict values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sums[i] += values[i] / 2;
}

/* Finds the share of each subject's genes that came from each ancestor. */
static void trace_up(Tracer *tracer)
{
    size_t count = tracer->subject_count;
    for (size_t i = 0; i < count; i++)
        values_of(tracer, tracer->subjects[i])[i] = 1;
    for (size_t place = tracer->ancestor_count; place-- > 0;) {
        GeneticParents parents = graph_genetic_parents(tracer->graph, tracer->walk.order[place]);
        const double *shares = tracer->values + place * count;
        if (parents.first != NOBODY)
            add_half(values_of(tracer, parents.first), shares, count);
        if (parents.second != NOBODY)
            add_half(values_of(tracer, parents.second), shares, count);
    }
}

static double variance_of(GeneticParents parents, const double *inbreeding)
{
    return 1 - (parents.first == NOBODY ? 0 : (1 + inbreeding[parents.first]) / 4) -
           (parents.second == NOBODY ? 0 : (1 + inbreeding[parents.second]) / 4);
}

/* Turns those shares into kinship, for everybody in the walk. */
static void trace_down(Tracer *tracer, const double *inbreeding)
{
    size_t count = tracer->subject_count;
    for (size_t place = 0; place < tracer->walk.count; place++) {
        GeneticParents parents = graph_genetic_parents(tracer->graph, tracer->walk.order[place]);
        double *values = tracer->values + place * count;
        if (place < tracer->ancestor_count) {
            double half_variance = variance_of(parents, inbreeding) / 2;
            for (size_t i = 0; i < count; i++)
                values[i] *= half_variance;
        }
        if (parents.first != NOBODY)
            add_half(values, values_of(tracer, parents.first), count);
        if (parents.second != NOBODY)
            add_half(values, values_of(tracer, parents.second), count);
    }
}

void tracer_run(Tracer *tracer, const double *inbreeding)
{
    const Walk *walk = &tracer->walk;
    tracer->subject_count = size_min(tracer->subject_count, tracer_capacity(tracer));
    for (size_t place = 0; place < walk->count; place++)
        tracer->places[walk->order[place]] = (uint32_t)place;
    memset(tracer->values, 0, walk->count * tracer->subject_count * sizeof *tracer->values);
    trace_up(tracer);
    trace_down(tracer, inbreeding);
}

void tracer_free(Tracer *tracer)
{
    free(tracer->places);
    free(tracer->values);
    walk_free(&tracer->walk);
}
