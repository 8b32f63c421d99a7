/* Satisfiability and minimal conflicts, through PicoSAT.
 *
 * A literal is a variable's number, negative for its negation. Clauses only define literals; what
 * is held to be true is passed to each check as assumptions, so that nothing needs taking back.
 * F is entailed by facts exactly when the facts and ~F cannot all be true.
 *
 * Running out of memory is remembered, and reported by the next call that returns a status. */
#ifndef PARLOR_LOGIC_SAT_H
#define PARLOR_LOGIC_SAT_H

#include "logic/formula.h"

typedef struct Sat Sat;

parlor_status sat_new(Sat **solver, parlor_error *error);
void sat_free(Sat *solver);

int sat_new_variable(Sat *solver);
size_t sat_variable_count(const Sat *solver);

void sat_add_clause(Sat *solver, const int *literals, size_t count);

/* Stores the literal that stands for an atom. */
typedef parlor_status SatAtom(void *context, const Formula *formula, const FormulaNode *atom,
                              int *literal, parlor_error *error);

/* Defines a literal that is true exactly when the formula is. A quantifier is an error. */
parlor_status sat_encode(Sat *solver, const Formula *formula, SatAtom *atom, void *context,
                         int *literal, parlor_error *error);

/* Whether the assumptions can all be true. */
parlor_status sat_check(Sat *solver, const int *assumptions, size_t count, bool *satisfiable,
                        parlor_error *error);

/* For assumptions that cannot all be true: marks some that still cannot, and none of which could
 * be spared. `needed` has a place for each. */
parlor_status sat_find_conflict(Sat *solver, const int *assumptions, size_t count, bool *needed,
                                parlor_error *error);

#endif
