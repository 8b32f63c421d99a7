#include "family/walk.h"

bool walk_init(Walk *walk, const Adjacency *parents, size_t people)
{
    *walk = (Walk){.parents = parents,
                   .order = array_new(people, sizeof *walk->order),
                   .seen = array_new(people, sizeof *walk->seen),
                   .path = array_new(people, sizeof *walk->path)};
    return walk->order && walk->seen && walk->path;
}

void walk_add(Walk *walk, Person person)
{
    if (walk->seen[person])
        return;
    const uint32_t *starts = walk->parents->starts;
    walk->seen[person] = true;
    walk->path[0] = (WalkStep){person, starts[person]};
    for (size_t depth = 1; depth > 0;) {
        WalkStep *step = &walk->path[depth - 1];
        if (step->next_link == starts[step->person + 1]) {
            walk->order[walk->count++] = step->person;
            depth--;
            continue;
        }
        Person parent = walk->parents->people[step->next_link++];
        if (!walk->seen[parent]) {
            walk->seen[parent] = true;
            walk->path[depth++] = (WalkStep){parent, starts[parent]};
        }
    }
}

void walk_clear(Walk *walk)
{
    for (size_t i = 0; i < walk->count; i++)
        walk->seen[walk->order[i]] = false;
    walk->count = 0;
}

void walk_free(Walk *walk)
{
    free(walk->order);
    free(walk->seen);
    free(walk->path);
    *walk = (Walk){0};
}
