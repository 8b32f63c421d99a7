/* The relationship matrix is A = T D T', where T[i][j] is the share of i's genes that came from
 * ancestor j, and D[j] is the variance that arose in j, which depends on F of j's parents
 * (Meuwissen and Luo, 1992). One column of A takes two passes and linear memory (Colleau, 2002):
 * up through one person's ancestors for T', then down to whoever is of interest for T. A child's F
 * is the kinship of its parents, so one column for each sire gives F for all his offspring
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
                                   .known = array_new(people, sizeof(bool)),
                                   .kinship = array_new(people, sizeof(double))};
    return walk_init(&coefficients->walk, &graph->parents, people) && coefficients->inbreeding &&
           coefficients->known && coefficients->kinship;
}

/* Leaves in `kinship` the share of the person's genes that came from each ancestor. */
static void trace_up(Coefficients *coefficients, Person person)
{
    Walk *walk = &coefficients->walk;
    double *shares = coefficients->kinship;
    for (size_t i = 0; i < walk->count; i++)
        shares[walk->order[i]] = 0;
    walk_clear(walk);
    walk_add(walk, person);
    shares[person] = 1;
    for (size_t i = walk->count; i-- > 0;) {
        GeneticParents parents = graph_genetic_parents(coefficients->graph, walk->order[i]);
        double half = shares[walk->order[i]] / 2;
        if (parents.first != NOBODY)
            shares[parents.first] += half;
        if (parents.second != NOBODY)
            shares[parents.second] += half;
    }
}

/* Turns those shares into kinship, for everybody in the walk. */
static void trace_down(Coefficients *coefficients)
{
    double *kinship = coefficients->kinship;
    for (size_t i = 0; i < coefficients->walk.count; i++) {
        Person person = coefficients->walk.order[i];
        GeneticParents parents = graph_genetic_parents(coefficients->graph, person);
        double variance = 1;
        double inherited = 0;
        if (parents.first != NOBODY) {
            variance -= (1 + coefficients->inbreeding[parents.first]) / 4;
            inherited += kinship[parents.first];
        }
        if (parents.second != NOBODY) {
            variance -= (1 + coefficients->inbreeding[parents.second]) / 4;
            inherited += kinship[parents.second];
        }
        kinship[person] = (kinship[person] * variance + inherited) / 2;
    }
}

double coefficients_kinship(Coefficients *coefficients, Person a, Person b)
{
    /* Always from the same side, so that not even the last bit depends on the order. */
    Person first = a < b ? a : b;
    Person second = a < b ? b : a;
    trace_up(coefficients, first);
    walk_add(&coefficients->walk, second);
    trace_down(coefficients);
    return coefficients->kinship[second];
}

void coefficients_kinship_with_all(Coefficients *coefficients, Person person)
{
    trace_up(coefficients, person);
    for (Person other = 0; other < coefficients->graph->count; other++)
        walk_add(&coefficients->walk, other);
    trace_down(coefficients);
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
            !ARRAY_PUSH(&queue->births,
                        (Birth){graph->generations[parents.first], parents.first, child}))
            return false;
    }
    if (queue->births.count)
        qsort(queue->births.items, queue->births.count, sizeof(Birth), compare_births);
    return true;
}

static void trace_next_sire(Coefficients *coefficients, Queue *queue)
{
    const Birth *births = queue->births.items;
    Person sire = births[queue->done].sire;
    size_t end = queue->done;
    trace_up(coefficients, sire);
    for (; end < queue->births.count && births[end].sire == sire; end++)
        walk_add(&coefficients->walk,
                 graph_genetic_parents(coefficients->graph, births[end].child).second);
    trace_down(coefficients);
    for (; queue->done < end; queue->done++) {
        Person child = births[queue->done].child;
        coefficients->inbreeding[child] =
            coefficients->kinship[graph_genetic_parents(coefficients->graph, child).second];
    }
    queue->visits += coefficients->walk.count;
}

static parlor_status trace_sires(Coefficients *coefficients, Queue *queue, size_t most_visits,
                                 const parlor_observer *observer, parlor_error *error)
{
    while (queue->done < queue->births.count && queue->visits < most_visits) {
        trace_next_sire(coefficients, queue);
        if (!observer_progress(observer, "Tracing ancestors", queue->done, queue->births.count))
            return error_set(error, PARLOR_ERROR_CANCELLED, "cancelled");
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
    free(coefficients->kinship);
    walk_free(&coefficients->walk);
}
