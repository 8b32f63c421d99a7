#include "family/rules/relation.h"

#include "family/rules/plan.h"

bool relation_add_clause(Relation *relation, Clause clause)
{
    Literal *copy = array_new(clause.count, sizeof *copy);
    if (copy && clause.count)
        memcpy(copy, clause.literals, clause.count * sizeof *copy);
    clause.literals = copy;
    if (copy && ARRAY_PUSH(&relation->clauses, clause))
        return true;
    free(copy);
    return false;
}

bool relation_include(Relation *relation, Relation *other)
{
    Literal literal = {other};
    Clause clause = {.literals = &literal, .count = 1};
    for (Term i = 0; i < relation->arity; i++)
        clause.head[i] = literal.terms[i] = TERM_VARIABLE | i;
    return relation_add_clause(relation, clause);
}

void relation_free(Relation *relation)
{
    for (size_t i = 0; i < relation->clauses.count; i++)
        free(relation->clauses.items[i].literals);
    free(relation->clauses.items);
    free(relation->members);
    free(relation->stated.items);
    adjacency_free(&relation->stated_forward);
    adjacency_free(&relation->stated_backward);
    plans_free(relation->plans);
    free(relation);
}
