/* A table, made ready for the search. Rows with the same cells become one class, weights become
 * whole numbers, and each class's cells lie side by side. Classes are numbered by rising weight. */
#ifndef PARLOR_GUESS_SEARCH_PROBLEM_H
#define PARLOR_GUESS_SEARCH_PROBLEM_H

#include "guess/search/tally.h"
#include "guess/table.h"

/* A question that must not be asked: the one about `value`, or with COLUMN_NO_VALUE any about the
 * column. */
typedef struct {
    uint32_t column;
    uint32_t value;
} Ban;

/* Otherwise other questions could stand in for this one, and a ban on it is ignored. */
bool problem_can_ban(const Column *column, uint32_t value, bool set_questions);

/* The part of a table that a key is for. Zero means all of it. */
typedef struct {
    const uint64_t *rows;
    const Ban *bans;
    size_t ban_count;
} Scope;

typedef struct {
    const Column *column;
    uint32_t index;   /* of the column in the table */
    uint32_t unasked; /* the value into which banned ones are merged, or COLUMN_NO_VALUE */
    uint32_t *merged; /* what each state counts as; NULL if no value is banned */
    /* Lists of alternatives that are questions too, because questions about one value or one
     * threshold would not separate them from all that they have nothing in common with. */
    uint32_t *asked_lists;
    size_t asked_list_count;
} Trait;

typedef struct {
    const Table *table;
    bool set_questions;
    ARRAY(Trait) traits;

    size_t class_count;
    uint32_t *cells;
    Tally *tallies;
    uint32_t *members; /* the rows, class by class */
    uint32_t *first_member;
    bool equal_weights; /* every class weighs one unit */
    bool uncertain;
    bool keys_are_bitsets;
    double unit; /* the weight that a Cost of 1 stands for */

    Arena arena;
} Problem;

/* problem_free() is safe whether or not this succeeds. */
parlor_status problem_prepare(Problem *problem, const Table *table, const Scope *scope,
                              bool set_questions, parlor_error *error);

static inline const uint32_t *problem_cells(const Problem *problem, size_t id)
{
    return problem->cells + id * problem->traits.count;
}

void problem_free(Problem *problem);

#endif
