#include "family/relate/climb.h"

bool climb_init(Climb *climb, const Adjacency *parents, size_t people)
{
    *climb = (Climb){.parents = parents,
                     .rungs = array_new(people, sizeof *climb->rungs),
                     .order = array_new(people, sizeof *climb->order),
                     .heirs = array_new(parents->starts[people], sizeof *climb->heirs)};
    return climb->rungs && climb->order && climb->heirs;
}

/* The heir whose line is the nearest to blood is kept first. */
static void add_heir(Climb *climb, Rung *rung, uint32_t index, Heir heir)
{
    const Rung *below = &climb->rungs[heir.child];
    uint8_t kind = later_kind(below->kind, heir.kind);
    bool best = !rung->first_heir || kind < rung->kind;
    uint32_t *before = best ? &rung->first_heir : &climb->heirs[rung->first_heir - 1].next;
    heir.next = *before;
    climb->heirs[index] = heir;
    *before = index + 1;
    rung->kind = best ? kind : rung->kind;
}

void climb_from(Climb *climb, Person person)
{
    for (size_t i = 0; i < climb->count; i++)
        climb->rungs[climb->order[i]] = (Rung){0};
    climb->rungs[person] = (Rung){.reached = true};
    climb->order[0] = person;
    climb->count = 1;
    uint32_t heirs = 0;
    for (size_t next = 0; next < climb->count; next++) {
        Person child = climb->order[next];
        uint32_t steps = climb->rungs[child].steps + 1;
        Row parents = adjacency_row(climb->parents, child);
        for (uint32_t i = 0; i < parents.count; i++) {
            Rung *rung = &climb->rungs[parents.people[i]];
            if (!rung->reached) {
                *rung = (Rung){.steps = steps, .reached = true};
                climb->order[climb->count++] = parents.people[i];
            }
            if (rung->steps == steps)
                add_heir(climb, rung, heirs++, (Heir){child, .kind = parents.kinds[i]});
        }
    }
}

void climb_free(Climb *climb)
{
    free(climb->rungs);
    free(climb->order);
    free(climb->heirs);
}
