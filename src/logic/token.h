/* The words and signs of the formula language. */
#ifndef PARLOR_LOGIC_TOKEN_H
#define PARLOR_LOGIC_TOKEN_H

#include "logic/formula.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_QUOTED,
    TOKEN_UNCLOSED_QUOTE,
    TOKEN_VARIABLE,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_COMMA,
    TOKEN_COMPARISON,
    TOKEN_SIGN, /* of a connective, a quantifier or a constant */
    TOKEN_RESERVED,
} TokenKind;

typedef struct {
    TokenKind kind;
    FormulaKind meaning; /* of a sign or a keyword; FORMULA_SYMBOL for any other token */
    Comparison comparison;
    Span text; /* without the quotes or the "?" */
    size_t start;
    size_t end;
} Token;

/* The first token at or after `offset`. */
Token token_at(Span source, size_t offset);

/* Higher binds tighter. */
int token_precedence(FormulaKind kind);

const char *token_sign(FormulaKind kind, Notation notation);
const char *token_comparison_sign(Comparison comparison, Notation notation);

#endif
