/* A child's F is the kinship of its parents, so tracing a sire gives F for all his offspring
 * (Sargolzaei, Iwaisaki and Colleau, 2005).
 *
 * That is quadratic in the depth of a pedigree. So once tracing has cost as much as the tabular
 * method of frontier.h would, which suits deep and narrow ones, that takes over. */
#include "family/relate/coefficients.h"

#include "family/relate/frontier.h"

enum { FREE_VISITS_EACH = 32, TABLE_CELLS_PER_VISIT = 8 };

typedef struct {
    uint32_t generation; /* of the sire */
    Person sire;
    Person dam;
    Person child;
} Birth;

typedef struct {
    ARRAY(Birth) births;
    size_t done;
    size_t visits;
} Queue;

bool coefficients_init(Coefficients *coefficients, const Graph *graph)
{
    size_t people = graph->people.count;
    *coefficients = (Coefficients){.graph = graph,
                                   .inbreeding = array_new(people, sizeof(double)),
                                   .known = array_new(people, sizeof(bool))};
    return tracer_init(&coefficients->tracer, graph) && coefficients->inbreeding &&
           coefficients->known;
}

double coefficients_kinship(Coefficients *coefficients, Person a, Person b)
{
    /* Always from the same side, so that not even the last bit depends on the order. */
    Person first = a < b ? a : b;
    Person second = a < b ? b : a;
    tracer_start(&coefficients->tracer, &first, 1);
    tracer_include(&coefficients->tracer, second);
    tracer_run(&coefficients->tracer, coefficients->inbreeding);
    return tracer_kinship(&coefficients->tracer, 0, second);
}

void coefficients_trace_all(Coefficients *coefficients, Person person)
{
    tracer_start(&coefficients->tracer, &person, 1);
    for (Person other = 0; other < coefficients->graph->count; other++)
        tracer_include(&coefficients->tracer, other);
    tracer_run(&coefficients->tracer, coefficients->inbreeding);
}

static int compare_births(const void *a, const void *b)
{
    const Birth *first = a;
    const Birth *second = b;
    if (first->generation != second->generation)
        return first->generation < second->generation ? -1 : 1;
    return (first->sire > second->sire) - (first->sire < second->sire);
}

/* In the order of their sires' generations, every F that a sire's column needs comes before it. */
static bool queue_births(Queue *queue, const Coefficients *coefficients, const Person *people,
                         size_t count)
{
    const Graph *graph = coefficients->graph;
    for (size_t i = 0; i < count; i++) {
        Person child = people ? people[i] : (Person)i;
        GeneticParents parents = graph_genetic_parents(graph, child);
        if (!coefficients->known[child] && parents.second != NOBODY &&
            !ARRAY_PUSH(&queue->births, (Birth){graph->generations[parents.first], parents.first,
                                                parents.second, child}))
            return false;
    }
    if (queue->births.count)
        qsort(queue->births.items, queue->births.count, sizeof(Birth), compare_births);
    return true;
}

/* Picks the next sires, all of one generation, and returns where their offspring end. */
static size_t start_next_sires(Tracer *tracer, const Queue *queue)
{
    const Birth *births = queue->births.items;
    Person sires[TRACER_MOST_SUBJECTS] = {births[queue->done].sire};
    size_t count = 1;
    size_t most = tracer_capacity(tracer);
    size_t end = queue->done;
    for (; end < queue->births.count && births[end].generation == births[queue->done].generation;
         end++) {
        if (births[end].sire == sires[count - 1])
            continue;
        if (count == most)
            break;
        sires[count++] = births[end].sire;
    }
    tracer_start(tracer, sires, count);
    return end;
}

static void trace_next_sires(Coefficients *coefficients, Queue *queue)
{
    Tracer *tracer = &coefficients->tracer;
    const Birth *births = queue->births.items;
    size_t end = start_next_sires(tracer, queue);
    for (size_t i = queue->done; i < end; i++)
        tracer_include(tracer, births[i].dam);
    tracer_run(tracer, coefficients->inbreeding);
    for (size_t i = 0; i < tracer->subject_count; i++) {
        for (; queue->done < end && births[queue->done].sire == tracer->subjects[i]; queue->done++)
            coefficients->inbreeding[births[queue->done].child] =
                tracer_kinship(tracer, i, births[queue->done].dam);
    }
    queue->visits += tracer->walk.count;
}

static parlor_status trace_sires(Coefficients *coefficients, Queue *queue, size_t most_visits,
                                 const parlor_observer *observer, parlor_error *error)
{
    while (queue->done < queue->births.count && queue->visits < most_visits) {
        trace_next_sires(coefficients, queue);
        if (!observer_progress(observer, "tracing ancestors", queue->done, queue->births.count))
            return error_cancelled(error, NULL);
    }
    return PARLOR_OK;
}

static parlor_status finish_deep(Coefficients *coefficients, Queue *queue, const Person *people,
                                 size_t count, const parlor_observer *observer, parlor_error *error)
{
    Frontier frontier;
    parlor_status status = PARLOR_OK;
    if (!frontier_plan(&frontier, coefficients->graph, people, count))
        status = error_memory(error);
    size_t most_visits = frontier.width > FRONTIER_WIDEST
                             ? SIZE_MAX
                             : count * frontier.width / TABLE_CELLS_PER_VISIT;
    if (status == PARLOR_OK)
        status = trace_sires(coefficients, queue, most_visits, observer, error);
    if (status == PARLOR_OK && queue->done < queue->births.count &&
        !frontier_find_inbreeding(&frontier, coefficients->inbreeding))
        status = error_memory(error);
    frontier_free(&frontier);
    return status;
}

parlor_status coefficients_find_inbreeding(Coefficients *coefficients, const Person *people,
                                           size_t count, const parlor_observer *observer,
                                           parlor_error *error)
{
    Queue queue = {0};
    parlor_status status =
        queue_births(&queue, coefficients, people, count)
            ? trace_sires(coefficients, &queue, count * FREE_VISITS_EACH, observer, error)
            : error_memory(error);
    if (status == PARLOR_OK && queue.done < queue.births.count)
        status = finish_deep(coefficients, &queue, people, count, observer, error);
    for (size_t i = 0; status == PARLOR_OK && i < queue.births.count; i++)
        coefficients->known[queue.births.items[i].child] = true;
    free(queue.births.items);
    return status;
}

void coefficients_free(Coefficients *coefficients)
{
    free(coefficients->inbreeding);
    free(coefficients->known);
    tracer_free(&coefficients->tracer);
}
