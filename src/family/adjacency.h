/* For each person, the people at the other end of one sort of link, in compressed rows. */
#ifndef PARLOR_FAMILY_ADJACENCY_H
#define PARLOR_FAMILY_ADJACENCY_H

#include "base/array.h"

#include <stdint.h>

typedef uint32_t Person;

#define NOBODY UINT32_MAX

typedef struct {
    Person from;
    Person to;
    uint8_t kind;
} Link;

typedef ARRAY(Link) LinkList;

typedef struct {
    uint32_t *starts;
    Person *people;
    uint8_t *kinds;
} Adjacency;

typedef struct {
    const Person *people;
    const uint8_t *kinds;
    uint32_t count;
} Row;

/* Rows keep the order of `links`, and hold those of a kind up to `last_kind`. A link that is
 * given twice is kept once, with the lesser kind. These two are false when memory runs out. */
bool adjacency_build(Adjacency *adjacency, size_t people, const LinkList *links, uint8_t last_kind);

/* The same links the other way, with each row in ascending order. */
bool adjacency_reverse(Adjacency *reversed, size_t people, const Adjacency *adjacency);

void adjacency_free(Adjacency *adjacency);

static inline Row adjacency_row(const Adjacency *adjacency, Person person)
{
    uint32_t start = adjacency->starts[person];
    return (Row){adjacency->people + start, adjacency->kinds + start,
                 adjacency->starts[person + 1] - start};
}

/* Where `person` is in the row; `row.count` if nowhere. */
static inline uint32_t row_find(Row row, Person person)
{
    uint32_t at = 0;
    while (at < row.count && row.people[at] != person)
        at++;
    return at;
}

static inline bool row_has(Row row, Person person)
{
    return row_find(row, person) < row.count;
}

#endif
