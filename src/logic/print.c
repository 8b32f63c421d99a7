#include "logic/formula.h"

#include "logic/token.h"

/* A node being printed, and how many of its operands are done. */
typedef struct {
    uint32_t node;
    unsigned done;
    bool parenthesised;
} Frame;

static bool is_bare(Span name)
{
    for (size_t at = 0;; at++) {
        Token word = token_at(name, at);
        if (word.kind != TOKEN_WORD || word.start != at || word.meaning != FORMULA_SYMBOL)
            return false;
        at = word.end;
        if (at == name.size)
            return true;
        if (name.data[at] != ' ')
            return false;
    }
}

void formula_print_name(Buffer *out, Span name)
{
    if (is_bare(name)) {
        buffer_add(out, name);
        return;
    }
    buffer_add_char(out, '"');
    for (size_t i = 0; i < name.size; i++) {
        if (name.data[i] == '"' || name.data[i] == '\\')
            buffer_add_char(out, '\\');
        buffer_add(out, name.data[i] == '\n' ? SPAN(" ") : span_slice(name, i, i + 1));
    }
    buffer_add_char(out, '"');
}

static void print_terms(Buffer *out, const FormulaTerm *terms, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(out, i ? ", " : "");
        if (terms[i].variable)
            buffer_printf(out, "?%s", terms[i].text.data);
        else
            formula_print_name(out, terms[i].text);
    }
}

/* All of an atom, or what stands before the first operand. */
static void print_opening(Buffer *out, const Formula *formula, const FormulaNode *node,
                          Notation notation)
{
    if (node->term_count == 0) {
        if (formula_operand_count(node->kind) < 2)
            buffer_add_text(out, token_sign(node->kind, notation));
        return;
    }
    const FormulaTerm *terms = formula_terms(formula, node);
    if (node->kind == FORMULA_EXISTS) {
        buffer_printf(out, "%s%s", token_sign(node->kind, notation),
                      notation == NOTATION_ASCII ? " " : "");
        print_terms(out, terms, node->term_count);
        buffer_add_char(out, ' ');
        return;
    }
    print_terms(out, terms, 1);
    if (node->kind == FORMULA_COMPARE) {
        buffer_printf(out, " %s ", token_comparison_sign(node->comparison, notation));
        print_terms(out, terms + 1, 1);
    } else if (node->kind == FORMULA_CALL) {
        buffer_add_char(out, '(');
        print_terms(out, terms + 1, node->term_count - 1);
        buffer_add_char(out, ')');
    }
}

/* Adds some that precedence would let go, since few readers know how "|" ranks against "^". */
static bool needs_parentheses(FormulaKind outer, FormulaKind inner, bool on_the_right)
{
    if (outer == FORMULA_EXISTS || (outer == FORMULA_NOT && inner == FORMULA_COMPARE))
        return true;
    if (formula_operand_count(inner) < 2)
        return false;
    if (outer == FORMULA_IMPLIES || outer == FORMULA_IFF)
        return inner == FORMULA_IMPLIES || inner == FORMULA_IFF;
    return inner != outer || on_the_right;
}

void formula_print(Buffer *out, const Formula *formula, uint32_t node, Notation notation)
{
    ARRAY(Frame) stack = {0};
    bool pushed = ARRAY_PUSH(&stack, (Frame){node, 0, false});
    while (pushed && stack.count > 0) {
        Frame frame = ARRAY_LAST(&stack);
        const FormulaNode *current = &formula->nodes.items[frame.node];
        if (frame.done == 0) {
            buffer_add_text(out, frame.parenthesised ? "(" : "");
            print_opening(out, formula, current, notation);
        }
        if (frame.done == formula_operand_count(current->kind)) {
            buffer_add_text(out, frame.parenthesised ? ")" : "");
            stack.count--;
            continue;
        }
        if (frame.done == 1)
            buffer_printf(out, " %s ", token_sign(current->kind, notation));
        ARRAY_LAST(&stack).done++;
        uint32_t operand = frame.done == 1 ? current->right : current->left;
        bool parenthesised =
            needs_parentheses(current->kind, formula->nodes.items[operand].kind, frame.done == 1);
        pushed = ARRAY_PUSH(&stack, (Frame){operand, 0, parenthesised});
    }
    out->failed |= !pushed;
    free(stack.items);
}
