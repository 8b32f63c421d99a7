#include "family/rules/scope.h"

parlor_status scope_add(Scope *scope, const Formula *formula, const FormulaTerm *term,
                        Term *variable, parlor_error *error)
{
    if (scope->count == RULE_MOST_VARIABLES)
        return formula_error(formula, term, error, PARLOR_ERROR_LIMIT,
                             "more variables than the limit of %d", RULE_MOST_VARIABLES);
    scope->variables[scope->count] = (Variable){term, UINT32_MAX, 0};
    *variable = TERM_VARIABLE | (Term)scope->count++;
    return PARLOR_OK;
}

/* Makes `name` a new variable, in all the subformula's atoms where it is not yet another one. */
static parlor_status bind(Scope *scope, const Formula *formula, uint32_t name, uint32_t within,
                          parlor_error *error)
{
    const FormulaTerm *terms = formula->terms.items;
    TRY(scope_add(scope, formula, &terms[name], &scope->terms[name], error));
    Variable *variable = &scope->variables[scope->count - 1];
    bool anonymous = span_equal(terms[name].text, SPAN("_")); /* each ?_ is somebody else */
    for (uint32_t at = scope->starts[within]; at <= within; at++) {
        const FormulaNode *node = &formula->nodes.items[at];
        for (uint32_t i = node->first_term; i < node->first_term + node->term_count; i++) {
            if (!terms[i].variable || ((scope->terms[i] || anonymous) && i != name) ||
                !span_is_keyword(terms[i].text, terms[name].text.data))
                continue;
            scope->terms[i] = scope->terms[name];
            variable->first_node = at < variable->first_node ? at : variable->first_node;
            variable->last_node = at;
        }
    }
    return PARLOR_OK;
}

parlor_status scope_resolve(Scope *scope, const Formula *formula, parlor_error *error)
{
    *scope = (Scope){array_new(formula->terms.count, sizeof *scope->terms),
                     array_new(formula->nodes.count, sizeof *scope->starts)};
    if (!scope->terms || !scope->starts)
        return error_memory(error);
    /* Inner quantifiers come first, and so claim their variables before outer ones can. */
    for (uint32_t at = 0; at < formula->nodes.count; at++) {
        const FormulaNode *node = &formula->nodes.items[at];
        scope->starts[at] = formula_operand_count(node->kind) ? scope->starts[node->left] : at;
        for (uint32_t i = 0; node->kind == FORMULA_EXISTS && i < node->term_count; i++)
            TRY(bind(scope, formula, node->first_term + i, node->left, error));
    }
    for (uint32_t i = 0; i < formula->terms.count; i++) {
        if (formula->terms.items[i].variable && !scope->terms[i]) {
            TRY(bind(scope, formula, i, formula_root(formula), error));
            scope->unquantified |= term_set(scope->terms[i]);
        }
    }
    return PARLOR_OK;
}

uint64_t scope_private_to(const Scope *scope, uint32_t node)
{
    uint64_t inside = 0;
    for (size_t i = 0; i < scope->count; i++) {
        const Variable *variable = &scope->variables[i];
        if (variable->first_node >= scope->starts[node] && variable->last_node <= node)
            inside |= UINT64_C(1) << i;
    }
    return inside & scope->unquantified;
}

void scope_free(Scope *scope)
{
    free(scope->terms);
    free(scope->starts);
}
