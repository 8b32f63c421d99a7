/* A stack machine over bitsets: an atom pushes its cases, and an operator combines the top. */
#include "logic/formula.h"

#include "base/bitset.h"

static uint64_t combine(FormulaKind kind, uint64_t left, uint64_t right)
{
    switch (kind) {
    case FORMULA_AND:
        return left & right;
    case FORMULA_OR:
        return left | right;
    case FORMULA_XOR:
        return left ^ right;
    case FORMULA_IMPLIES:
        return ~left | right;
    case FORMULA_IFF:
        return ~(left ^ right);
    default:
        return ~left;
    }
}

static size_t stack_depth(const Formula *formula)
{
    size_t depth = 0;
    size_t deepest = 0;
    for (size_t i = 0; i < formula->nodes.count; i++) {
        depth = depth + 1 - formula_operand_count(formula->nodes.items[i].kind);
        deepest = size_max(deepest, depth);
    }
    return deepest;
}

parlor_status formula_evaluate(const Formula *formula, size_t cases, FormulaAtom *atom,
                               void *context, uint64_t *truth, parlor_error *error)
{
    size_t words = bitset_words(cases);
    uint64_t *stack = array_new(stack_depth(formula) * words, sizeof *stack);
    if (!stack)
        return error_memory(error);
    parlor_status status = PARLOR_OK;
    uint64_t *free_space = stack;
    for (size_t i = 0; status == PARLOR_OK && i < formula->nodes.count; i++) {
        const FormulaNode *node = &formula->nodes.items[i];
        unsigned operands = formula_operand_count(node->kind);
        uint64_t *result = free_space - operands * words;
        if (node->kind == FORMULA_EXISTS) {
            status = formula_error(formula, node, error, PARLOR_ERROR_INPUT,
                                   "'exists' works only on relationships");
        } else if (operands > 0) {
            const uint64_t *last = free_space - words;
            for (size_t word = 0; word < words; word++)
                result[word] = combine(node->kind, result[word], last[word]);
        } else {
            memset(result, node->kind == FORMULA_TRUE ? 0xFF : 0, words * sizeof *result);
            if (node->term_count > 0)
                status = atom(context, formula, node, result, error);
        }
        free_space = result + words;
    }
    bitset_fill(truth, cases);
    for (size_t word = 0; word < words; word++)
        truth[word] &= stack[word];
    free(stack);
    return status;
}
