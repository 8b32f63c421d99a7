/* The shortest lines from one person up to each of their ancestors, found breadth first. */
#ifndef PARLOR_FAMILY_RELATE_CLIMB_H
#define PARLOR_FAMILY_RELATE_CLIMB_H

#include "family/graph.h"

/* A child through whom one of the shortest lines reaches an ancestor. */
typedef struct {
    Person child;
    uint32_t next; /* one more than the index of the same ancestor's next heir; 0 at the end */
    uint8_t kind;  /* of the link between the two */
} Heir;

typedef struct {
    uint32_t steps;
    uint32_t first_heir; /* as Heir.next */
    uint8_t kind;        /* the last LinkKind on the line through the first heir */
    bool reached;
} Rung;

typedef struct {
    const Adjacency *parents;
    Rung *rungs;   /* of each person */
    Person *order; /* those reached, nearest first */
    size_t count;
    Heir *heirs;
} Climb;

/* False when memory runs out. climb_free() is safe either way. */
bool climb_init(Climb *climb, const Adjacency *parents, size_t people);

void climb_from(Climb *climb, Person person);
void climb_free(Climb *climb);

static inline uint8_t later_kind(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

#endif
