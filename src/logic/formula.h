/* The one formula language (docs/formulas.md), parsed. What an atom means is up to the user of
 * this header: a column of a table, a free proposition, or a relationship.
 *
 * Nodes are stored in postfix order: operands come before their operator, the nodes of a
 * subformula are contiguous, and the root is last. So a plain loop visits a formula of any depth.
 */
#ifndef PARLOR_LOGIC_FORMULA_H
#define PARLOR_LOGIC_FORMULA_H

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"

#define FORMULA_LONGEST ((size_t)16 << 20)
#define FORMULA_DEEPEST 10000

typedef enum {
    FORMULA_TRUE,
    FORMULA_FALSE,
    FORMULA_SYMBOL,  /* hat                 terms: the name */
    FORMULA_COMPARE, /* legs <= 2, ?x != ?y terms: the two sides */
    FORMULA_CALL,    /* parent(?x, Paul)    terms: the name, then the arguments */
    FORMULA_NOT,     /* the operand of a unary node is `left` */
    FORMULA_EXISTS,  /* exists ?p, ?q: ...  terms: the variables */
    FORMULA_AND,
    FORMULA_OR,
    FORMULA_XOR,
    FORMULA_IMPLIES,
    FORMULA_IFF,
} FormulaKind;

typedef enum {
    COMPARE_EQUAL,
    COMPARE_UNEQUAL,
    COMPARE_LESS,
    COMPARE_AT_MOST,
    COMPARE_GREATER,
    COMPARE_AT_LEAST,
} Comparison;

typedef struct {
    Span text;       /* NUL-terminated, in the case typed, without quotes or a variable's "?" */
    uint32_t offset; /* in the source */
    bool variable;
} FormulaTerm;

typedef struct {
    FormulaKind kind;
    Comparison comparison;
    uint32_t left;
    uint32_t right;
    uint32_t first_term;
    uint32_t term_count;
    uint32_t offset; /* in the source, of the operator or the atom */
} FormulaNode;

typedef struct {
    Span source; /* the formula's own copy */
    ARRAY(FormulaNode) nodes;
    ARRAY(FormulaTerm) terms;
    Arena strings;
} Formula;

/* formula_free() is safe whether or not this succeeds. */
parlor_status formula_parse(Formula *formula, Span text, parlor_error *error);
void formula_free(Formula *formula);

static inline uint32_t formula_root(const Formula *formula)
{
    return (uint32_t)formula->nodes.count - 1;
}

static inline const FormulaTerm *formula_terms(const Formula *formula, const FormulaNode *node)
{
    return formula->terms.items + node->first_term;
}

static inline unsigned formula_operand_count(FormulaKind kind)
{
    return kind >= FORMULA_AND ? 2 : kind >= FORMULA_NOT ? 1 : 0;
}

/* An error with a caret at a term or a node. */
#define formula_error(formula, where, error, code, ...)                                            \
    error_in_text(error, code, (formula)->source, (where)->offset, __VA_ARGS__)

typedef enum { NOTATION_ASCII, NOTATION_SYMBOLS } Notation;

/* Appends the subformula at `node`. What is printed, in either notation, parses to the same. */
void formula_print(Buffer *out, const Formula *formula, uint32_t node, Notation notation);

/* Appends a name or a value, in quotes if it would not otherwise be read back as one. */
void formula_print_name(Buffer *out, Span name);

/* Sets in `truth`, which starts empty, the bit of each case in which the atom holds. */
typedef parlor_status FormulaAtom(void *context, const Formula *formula, const FormulaNode *atom,
                                  uint64_t *truth, parlor_error *error);

/* Evaluates the formula in `cases` cases at once, such as the rows of a table, into the bitset
 * `truth`. A quantifier is an error. */
parlor_status formula_evaluate(const Formula *formula, size_t cases, FormulaAtom *atom,
                               void *context, uint64_t *truth, parlor_error *error);

#endif
