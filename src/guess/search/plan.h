/* Spends a time limit on passes of the search.
 *
 * A greedy pass gives a first tree. Then two kinds of pass take turns. One improves the tree, with
 * more effort each time. The other is exact, and raises the lower bound by ever larger steps. They
 * share the memo, and the plan ends when the bound meets the tree. To minimise the worst case, the
 * same is done first for the depth. */
#ifndef PARLOR_GUESS_SEARCH_PLAN_H
#define PARLOR_GUESS_SEARCH_PLAN_H

#include "guess/search/search.h"

typedef struct {
    bool least_worst;
    double started; /* by clock_seconds() */
    double seconds;
    const parlor_observer *observer;
} Aim;

typedef struct {
    TreeId tree;
    Cost lower; /* if the aim is the least worst case, this is for trees no deeper than `tree` */
    unsigned least_depth;
} Outcome;

/* PARLOR_ERROR_LIMIT if even a first tree is too large or too deep. */
parlor_status plan_search(Search *search, const Aim *aim, Outcome *outcome, parlor_error *error);

#endif
