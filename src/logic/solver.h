/* Satisfiability and minimal conflicts, through PicoSAT.
 *
 * A literal is a variable's number, negative for its negation. Clauses only define literals; what
 * is held to be true is passed to each check as assumptions, so that nothing needs taking back.
 * F is entailed by facts exactly when the facts and ~F cannot all be true.
 *
 * Running out of memory is remembered, and reported by the next call that returns a status. */
#ifndef PARLOR_LOGIC_SOLVER_H
#define PARLOR_LOGIC_SOLVER_H

#include "logic/formula.h"

typedef struct Solver Solver;

parlor_status solver_new(Solver **solver, parlor_error *error);
void solver_free(Solver *solver);

int solver_new_variable(Solver *solver);
size_t solver_variable_count(const Solver *solver);

void solver_add_clause(Solver *solver, const int *literals, size_t count);

/* Stores the literal that stands for an atom. */
typedef parlor_status SolverAtom(void *context, const Formula *formula, const FormulaNode *atom,
                                 int *literal, parlor_error *error);

/* Defines a literal that is true exactly when the formula is. A quantifier is an error. */
parlor_status solver_encode(Solver *solver, const Formula *formula, SolverAtom *atom, void *context,
                            int *literal, parlor_error *error);

/* Whether the assumptions can all be true. */
parlor_status solver_check(Solver *solver, const int *assumptions, size_t count, bool *satisfiable,
                           parlor_error *error);

/* For assumptions that cannot all be true: marks some that still cannot, and none of which could
 * be spared. `needed` has a place for each. */
parlor_status solver_find_conflict(Solver *solver, const int *assumptions, size_t count,
                                   bool *needed, parlor_error *error);

#endif
