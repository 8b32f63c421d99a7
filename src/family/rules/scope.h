/* Numbers the variables of a statement. Each quantifier makes new ones, so names may be reused. */
#ifndef PARLOR_FAMILY_RULES_SCOPE_H
#define PARLOR_FAMILY_RULES_SCOPE_H

#include "family/rules/relation.h"

typedef struct {
    const FormulaTerm *term; /* where it is introduced */
    uint32_t first_node;     /* the first and the last atom in which it occurs */
    uint32_t last_node;
} Variable;

typedef struct {
    Term *terms;      /* for each term of the formula; 0 unless it is a variable */
    uint32_t *starts; /* for each node, the first node of its subformula */
    Variable variables[RULE_MOST_VARIABLES];
    size_t count;
    uint64_t unquantified; /* numbered in the order in which they first occur */
} Scope;

/* scope_free() is safe whether or not this succeeds. */
parlor_status scope_resolve(Scope *scope, const Formula *formula, parlor_error *error);

/* A further variable, on account of `term`. */
parlor_status scope_add(Scope *scope, const Formula *formula, const FormulaTerm *term,
                        Term *variable, parlor_error *error);

/* Those without a quantifier that occur nowhere but in the subformula at `node`. */
uint64_t scope_private_to(const Scope *scope, uint32_t node);

void scope_free(Scope *scope);

#endif
