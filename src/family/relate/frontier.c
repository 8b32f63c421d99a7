#include "family/relate/frontier.h"

typedef struct {
    uint32_t children_to_come;
    uint32_t row_plus_one;
} Member;

typedef struct {
    Frontier *frontier;
    const Graph *graph;
    Member *members;
    ARRAY(uint32_t) free_rows;
} Planner;

static bool add_step(Planner *planner, FrontierStep step)
{
    Member *member = &planner->members[step.person];
    if (member->children_to_come) {
        step.row = planner->free_rows.count ? planner->free_rows.items[--planner->free_rows.count]
                                            : (uint32_t)planner->frontier->width++;
        member->row_plus_one = step.row + 1;
    }
    return ARRAY_PUSH(&planner->frontier->steps, step);
}

/* Founders get their row only now, when their first child needs it. */
static bool add_child(Planner *planner, Person child)
{
    GeneticParents pair = graph_genetic_parents(planner->graph, child);
    Person parents[2] = {pair.first, pair.second};
    FrontierStep step = {child, NOBODY, {NOBODY, NOBODY}};
    for (size_t i = 0; i < 2 && parents[i] != NOBODY; i++) {
        if (!planner->members[parents[i]].row_plus_one &&
            !add_step(planner, (FrontierStep){parents[i], NOBODY, {NOBODY, NOBODY}}))
            return false;
        step.parent_rows[i] = planner->members[parents[i]].row_plus_one - 1;
    }
    if (!add_step(planner, step))
        return false;
    for (size_t i = 0; i < 2 && parents[i] != NOBODY; i++) {
        if (--planner->members[parents[i]].children_to_come == 0 &&
            !ARRAY_PUSH(&planner->free_rows, step.parent_rows[i]))
            return false;
    }
    return true;
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

bool frontier_plan(Frontier *frontier, const Graph *graph, const Person *people, size_t count)
{
    *frontier = (Frontier){0};
    Planner planner = {frontier, graph, array_new(graph->people.count, sizeof(Member))};
    uint64_t *by_generation = array_new(count, sizeof *by_generation);
    bool planned = planner.members && by_generation;
    size_t children = 0;
    for (size_t i = 0; planned && i < count; i++) {
        Person person = people ? people[i] : (Person)i;
        GeneticParents parents = graph_genetic_parents(graph, person);
        if (parents.first == NOBODY)
            continue;
        by_generation[children++] = (uint64_t)graph->generations[person] << 32 | person;
        planner.members[parents.first].children_to_come++;
        if (parents.second != NOBODY)
            planner.members[parents.second].children_to_come++;
    }
    if (planned)
        qsort(by_generation, children, sizeof *by_generation, compare_keys);
    for (size_t i = 0; planned && i < children; i++)
        planned = add_child(&planner, (Person)by_generation[i]);
    free(by_generation);
    free(planner.members);
    free(planner.free_rows.items);
    return planned;
}

bool frontier_find_inbreeding(const Frontier *frontier, double *inbreeding)
{
    /* One more row, of zeros, stands for every unknown parent. */
    size_t width = frontier->width;
    size_t stride = (width + 1) | 8; /* not a power of two, or a column would share cache sets */
    double *table = array_new((width + 1) * stride, sizeof *table);
    if (!table)
        return false;
    for (size_t i = 0; i < frontier->steps.count; i++) {
        const FrontierStep *step = &frontier->steps.items[i];
        size_t second_row = size_min(step->parent_rows[1], width);
        const double *first = table + size_min(step->parent_rows[0], width) * stride;
        const double *second = table + second_row * stride;
        inbreeding[step->person] = first[second_row];
        if (step->row == NOBODY)
            continue;
        double *own = table + step->row * stride;
        for (size_t other = 0; other < width; other++)
            own[other] = (first[other] + second[other]) / 2;
        own[step->row] = (1 + inbreeding[step->person]) / 2;
        for (size_t other = 0; other < width; other++)
            table[other * stride + step->row] = own[other];
    }
    free(table);
    return true;
}

void frontier_free(Frontier *frontier)
{
    free(frontier->steps.items);
}
