/* The steps of problem_prepare() that are about columns. False if memory runs out. */
#ifndef PARLOR_GUESS_SEARCH_TRAITS_H
#define PARLOR_GUESS_SEARCH_TRAITS_H

#include "guess/search/problem.h"

/* Lists the columns that can be asked about, with the bans applied. */
bool traits_choose(Problem *problem, const Scope *scope);

/* Fills the core fields of each class's tally. */
bool traits_find_core(Problem *problem);

#endif
