#include "logic/token.h"

#include "text/utf8.h"

/* In `signs`, the first is printed as ASCII and the second as a symbol. */
typedef struct {
    const char *signs[6];
    const char *keyword;
    int precedence;
} Spelling;

static const Spelling connectives[] = {
    [FORMULA_TRUE] = {{NULL, "⊤"}, "true", 7},
    [FORMULA_FALSE] = {{NULL, "⊥"}, "false", 7},
    [FORMULA_SYMBOL] = {{NULL}, NULL, 7},
    [FORMULA_COMPARE] = {{NULL}, NULL, 7},
    [FORMULA_CALL] = {{NULL}, NULL, 7},
    [FORMULA_NOT] = {{"~", "¬", "!"}, "not", 6},
    [FORMULA_EXISTS] = {{NULL, "∃"}, "exists", 6},
    [FORMULA_AND] = {{"&", "∧", "&&"}, "and", 5},
    [FORMULA_OR] = {{"|", "∨", "||"}, "or", 4},
    [FORMULA_XOR] = {{"^", "⊕", "⊻"}, "xor", 3},
    [FORMULA_IMPLIES] = {{"=>", "⇒", "==>", "->", "-->", "→"}, "implies", 2},
    [FORMULA_IFF] = {{"<=>", "⇔", "<==>", "<->", "<-->", "↔"}, "iff", 1},
};

static const Spelling comparisons[] = {
    [COMPARE_EQUAL] = {{"=", "=", "=="}}, [COMPARE_UNEQUAL] = {{"!=", "≠", "<>"}},
    [COMPARE_LESS] = {{"<", "<"}},        [COMPARE_AT_MOST] = {{"<=", "≤"}},
    [COMPARE_GREATER] = {{">", ">"}},     [COMPARE_AT_LEAST] = {{">=", "≥"}},
};

int token_precedence(FormulaKind kind)
{
    return connectives[kind].precedence;
}

const char *token_sign(FormulaKind kind, Notation notation)
{
    const char *sign = connectives[kind].signs[notation];
    return sign ? sign : connectives[kind].keyword;
}

const char *token_comparison_sign(Comparison comparison, Notation notation)
{
    return comparisons[comparison].signs[notation];
}

/* Raises `*longest` if one of the signs starts `text` and is longer. */
static bool matches_longer(const Spelling *spelling, Span text, size_t *longest)
{
    size_t before = *longest;
    for (size_t i = 0; i < COUNT_OF(spelling->signs); i++) {
        const char *sign = spelling->signs[i];
        if (sign && sign[0] == text.data[0] && span_starts_with(text, span_of(sign)))
            *longest = size_max(*longest, strlen(sign));
    }
    return *longest > before;
}

/* The length of the sign or the punctuation that starts `text`, described in `token`; or 0. */
static size_t match_sign(Span text, Token *token)
{
    char first = text.data[0];
    if (ascii_is_letter(first))
        return 0;
    if (first == '\0' || strchr("(),;[]{}", first)) {
        token->kind = first == '('   ? TOKEN_OPEN
                      : first == ')' ? TOKEN_CLOSE
                      : first == ',' ? TOKEN_COMMA
                                     : TOKEN_RESERVED;
        return 1;
    }
    size_t longest = 0;
    for (size_t i = 0; i < COUNT_OF(connectives); i++) {
        if (matches_longer(&connectives[i], text, &longest))
            *token = (Token){TOKEN_SIGN, .meaning = (FormulaKind)i};
    }
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (matches_longer(&comparisons[i], text, &longest))
            *token = (Token){TOKEN_COMPARISON, FORMULA_SYMBOL, .comparison = (Comparison)i};
    }
    return longest;
}

static bool ends_word(Span text, size_t at)
{
    Token ignored;
    return at == text.size || match_sign(span_from(text, at), &ignored) > 0 ||
           utf8_is_space(utf8_next(text, &at));
}

static size_t match_word(Span text, Token *token)
{
    size_t end = 0;
    while (!ends_word(text, end))
        utf8_next(text, &end);
    token->kind = TOKEN_WORD;
    token->text = span_slice(text, 0, end);
    for (size_t i = 0; i < COUNT_OF(connectives); i++) {
        if (connectives[i].keyword && span_is_keyword(token->text, connectives[i].keyword))
            token->meaning = (FormulaKind)i;
    }
    return end;
}

static size_t match_variable(Span text, Token *token)
{
    size_t end = 1;
    while (text.data[0] == '?' && !ends_word(text, end) && !strchr(":.?", text.data[end]))
        utf8_next(text, &end);
    if (end == 1)
        return 0;
    token->kind = TOKEN_VARIABLE;
    token->text = span_slice(text, 1, end);
    return end;
}

/* A single quote closes only at the end of a word, so that 'O'Brien' is one name. */
static size_t match_quoted(Span text, Token *token)
{
    size_t inside = 0;
    int32_t opening = utf8_next(text, &inside);
    if (opening != '"' && opening != '\'' && opening != U'“')
        return 0;
    int32_t closing = opening == U'“' ? (int32_t)U'”' : opening;
    for (size_t at = inside; at < text.size && text.data[at] != '\n';) {
        size_t before = at;
        int32_t character = utf8_next(text, &at);
        if (character == '\\' && at < text.size && text.data[at] != '\n') {
            utf8_next(text, &at);
        } else if (character == closing && (closing != '\'' || ends_word(text, at))) {
            token->kind = TOKEN_QUOTED;
            token->text = span_slice(text, inside, before);
            return at;
        }
    }
    token->kind = TOKEN_UNCLOSED_QUOTE;
    return inside;
}

Token token_at(Span source, size_t offset)
{
    for (size_t at = offset; offset < source.size && utf8_is_space(utf8_next(source, &at));)
        offset = at;
    static size_t (*const matchers[])(Span, Token *) = {match_sign, match_quoted, match_variable,
                                                        match_word};
    Token token = {TOKEN_END, FORMULA_SYMBOL};
    Span rest = span_from(source, offset);
    size_t size = 0;
    for (size_t i = 0; rest.size > 0 && size == 0 && i < COUNT_OF(matchers); i++)
        size = matchers[i](rest, &token);
    token.start = offset;
    token.end = offset + size;
    return token;
}
