#include "family/adjacency.h"

/* Rows are filled by a counting sort. The size of row p is first counted in starts[p + 2]; summing
 * turns starts[p + 1] into the row's start, and filling moves that on to the row's end. */

static bool allocate(Adjacency *adjacency, size_t people, size_t links)
{
    adjacency->starts = array_new(people + 2, sizeof *adjacency->starts);
    adjacency->people = array_new(links, sizeof *adjacency->people);
    adjacency->kinds = array_new(links, sizeof *adjacency->kinds);
    return adjacency->starts && adjacency->people && adjacency->kinds;
}

static void sum_sizes(Adjacency *adjacency, size_t people)
{
    for (size_t i = 1; i < people + 2; i++)
        adjacency->starts[i] += adjacency->starts[i - 1];
}

static void place(Adjacency *adjacency, Link link)
{
    uint32_t at = adjacency->starts[link.from + 1]++;
    adjacency->people[at] = link.to;
    adjacency->kinds[at] = link.kind;
}

static bool merge_repeats(Adjacency *adjacency, size_t people)
{
    uint32_t *kept_before = array_new(people, sizeof *kept_before);
    if (!kept_before)
        return false;
    uint32_t kept = 0;
    for (size_t from = 0; from < people; from++) {
        uint32_t at = adjacency->starts[from];
        adjacency->starts[from] = kept;
        for (; at < adjacency->starts[from + 1]; at++) {
            uint32_t *after = &kept_before[adjacency->people[at]];
            if (*after <= adjacency->starts[from]) {
                adjacency->people[kept] = adjacency->people[at];
                adjacency->kinds[kept] = adjacency->kinds[at];
                *after = ++kept;
            } else if (adjacency->kinds[at] < adjacency->kinds[*after - 1]) {
                adjacency->kinds[*after - 1] = adjacency->kinds[at];
            }
        }
    }
    adjacency->starts[people] = kept;
    free(kept_before);
    return true;
}

bool adjacency_build(Adjacency *adjacency, size_t people, const LinkList *links, uint8_t last_kind)
{
    if (!allocate(adjacency, people, links->count))
        return false;
    for (size_t i = 0; i < links->count; i++)
        adjacency->starts[links->items[i].from + 2] += links->items[i].kind <= last_kind;
    sum_sizes(adjacency, people);
    for (size_t i = 0; i < links->count; i++) {
        if (links->items[i].kind <= last_kind)
            place(adjacency, links->items[i]);
    }
    return merge_repeats(adjacency, people);
}

bool adjacency_reverse(Adjacency *reversed, size_t people, const Adjacency *adjacency)
{
    if (!allocate(reversed, people, adjacency->starts[people]))
        return false;
    for (size_t i = 0; i < adjacency->starts[people]; i++)
        reversed->starts[adjacency->people[i] + 2]++;
    sum_sizes(reversed, people);
    for (Person from = 0; from < people; from++) {
        Row row = adjacency_row(adjacency, from);
        for (uint32_t i = 0; i < row.count; i++)
            place(reversed, (Link){row.people[i], from, row.kinds[i]});
    }
    return true;
}

void adjacency_free(Adjacency *adjacency)
{
    free(adjacency->starts);
    free(adjacency->people);
    free(adjacency->kinds);
    *adjacency = (Adjacency){0};
}
