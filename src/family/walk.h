/* Lists people with all their ancestors, parents before children, in time that depends only on
 * how many there are. All memory is taken at the start, so walking cannot fail. */
#ifndef PARLOR_FAMILY_WALK_H
#define PARLOR_FAMILY_WALK_H

#include "family/adjacency.h"

typedef struct {
    Person person;
    uint32_t next_link;
} WalkStep;

typedef struct {
    const Adjacency *parents;
    Person *order;
    size_t count;
    bool *seen;
    WalkStep *path;
} Walk;

/* False when memory runs out. walk_free() is safe either way. */
bool walk_init(Walk *walk, const Adjacency *parents, size_t people);

/* Appends to `order` the person and their ancestors, but for those who are there already. */
void walk_add(Walk *walk, Person person);

void walk_clear(Walk *walk);
void walk_free(Walk *walk);

#endif
