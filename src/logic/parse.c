/* An operator-precedence parser. Operators wait on a stack of its own, not on the C stack, until
 * one that binds less tightly arrives; that emits the nodes in postfix order.
 *
 *     formula = operand (connective operand)*
 *     operand = ("~" | quantifier | "(")* atom ")"*, with the parentheses balanced */
#include "logic/formula.h"

#include "logic/token.h"

enum { PARENTHESIS = -1, TO_THE_END = 0 };

typedef struct {
    FormulaNode node;
    int precedence;
} Waiting;

typedef struct {
    Formula *formula;
    parlor_error *error;
    Token token;
    size_t previous_end;
    ARRAY(Waiting) waiting;
    Buffer name;
} Parser;

static void skip_to(Parser *parser, size_t offset)
{
    parser->previous_end = offset;
    parser->token = token_at(parser->formula->source, offset);
}

static void advance(Parser *parser)
{
    skip_to(parser, parser->token.end);
}

static bool is_connective(const Token *token)
{
    return formula_operand_count(token->meaning) == 2;
}

static parlor_status expected(const Parser *parser, const char *what)
{
    Span source = parser->formula->source;
    const Token *token = &parser->token;
    Span found = span_slice(source, token->start, token->end);
    if (token->kind == TOKEN_END)
        return error_in_text(parser->error, PARLOR_ERROR_INPUT, source, parser->previous_end,
                             "expected %s, but the formula ends", what);
    if (token->kind == TOKEN_UNCLOSED_QUOTE)
        return error_in_text(parser->error, PARLOR_ERROR_INPUT, source, token->start,
                             "this quote is never closed");
    return error_in_text(parser->error, PARLOR_ERROR_INPUT, source, token->start,
                         "expected %s, not '%.*s'%s", what, SPAN_ARG(found),
                         token->kind == TOKEN_RESERVED ? "; a name with that sign needs quotes"
                                                       : "");
}

static FormulaNode node_here(const Parser *parser, FormulaKind kind)
{
    return (FormulaNode){kind, .first_term = (uint32_t)parser->formula->terms.count,
                         .offset = (uint32_t)parser->token.start};
}

static parlor_status emit(Parser *parser, FormulaNode node)
{
    return ARRAY_PUSH(&parser->formula->nodes, node) ? PARLOR_OK : error_memory(parser->error);
}

static void add_unescaped(Buffer *name, Span quoted)
{
    for (size_t i = 0; i < quoted.size; i++) {
        if (quoted.data[i] == '\\' && i + 1 < quoted.size && strchr("\\\"'", quoted.data[i + 1]))
            i++;
        buffer_add_char(name, quoted.data[i]);
    }
}

/* term = variable | quoted | word+
 * The words end at a connective such as "and", except between a call's parentheses. */
static parlor_status parse_term(Parser *parser, FormulaNode *owner, const char *what)
{
    Token first = parser->token;
    if (first.kind != TOKEN_WORD && first.kind != TOKEN_QUOTED && first.kind != TOKEN_VARIABLE)
        return expected(parser, what);
    buffer_clear(&parser->name);
    (first.kind == TOKEN_QUOTED ? add_unescaped : buffer_add)(&parser->name, first.text);
    advance(parser);
    while (first.kind == TOKEN_WORD && parser->token.kind == TOKEN_WORD &&
           (owner->kind == FORMULA_CALL || !is_connective(&parser->token))) {
        buffer_add_char(&parser->name, ' ');
        buffer_add(&parser->name, parser->token.text);
        advance(parser);
    }
    Span name = {arena_copy(&parser->formula->strings, buffer_span(&parser->name)),
                 parser->name.size};
    FormulaTerm term = {name, (uint32_t)first.start, first.kind == TOKEN_VARIABLE};
    if (parser->name.failed || !name.data || !ARRAY_PUSH(&parser->formula->terms, term))
        return error_memory(parser->error);
    owner->term_count++;
    return PARLOR_OK;
}

/* arguments = "(" term ("," term)* ")" */
static parlor_status parse_arguments(Parser *parser, FormulaNode *call)
{
    call->kind = FORMULA_CALL;
    do {
        advance(parser);
        TRY(parse_term(parser, call, "a name or a ?variable"));
    } while (parser->token.kind == TOKEN_COMMA);
    if (parser->token.kind != TOKEN_CLOSE)
        return expected(parser, "',' or ')'");
    advance(parser);
    return PARLOR_OK;
}

/* atom = "true" | "false" | term comparison term | name arguments | name */
static parlor_status parse_atom(Parser *parser)
{
    Token first = parser->token;
    FormulaNode node = node_here(parser, FORMULA_SYMBOL);
    bool constant = first.meaning == FORMULA_TRUE || first.meaning == FORMULA_FALSE;
    if (constant && first.kind == TOKEN_SIGN)
        advance(parser);
    else if (is_connective(&first))
        return expected(parser, "a name or '('");
    else
        TRY(parse_term(parser, &node, "a name or '('"));

    if (node.term_count && parser->token.kind == TOKEN_COMPARISON) {
        node.kind = FORMULA_COMPARE;
        node.comparison = parser->token.comparison;
        advance(parser);
        TRY(parse_term(parser, &node, "a value"));
    } else if (first.kind == TOKEN_VARIABLE) {
        return expected(parser, "a comparison after the variable");
    } else if (node.term_count && parser->token.kind == TOKEN_OPEN) {
        TRY(parse_arguments(parser, &node));
    } else if (constant && parser->previous_end == first.end) {
        parser->formula->terms.count -= node.term_count;
        node.term_count = 0;
        node.kind = first.meaning;
    }
    return emit(parser, node);
}

static parlor_status hold(Parser *parser, FormulaNode node, int precedence)
{
    if (parser->waiting.count == FORMULA_DEEPEST)
        return formula_error(parser->formula, &node, parser->error, PARLOR_ERROR_LIMIT,
                             "the formula nests deeper than the limit of %d", FORMULA_DEEPEST);
    return ARRAY_PUSH(&parser->waiting, (Waiting){node, precedence}) ? PARLOR_OK
                                                                     : error_memory(parser->error);
}

/* Emits the waiting operators that bind at least this tightly. */
static parlor_status release(Parser *parser, int precedence)
{
    while (parser->waiting.count && ARRAY_LAST(&parser->waiting).precedence >= precedence) {
        FormulaNode node = parser->waiting.items[--parser->waiting.count].node;
        *(formula_operand_count(node.kind) == 2 ? &node.right : &node.left) =
            formula_root(parser->formula);
        TRY(emit(parser, node));
    }
    return PARLOR_OK;
}

/* quantifier = "exists" variable (","? variable)* (":" | ".")?
 * Straight before "(" it covers just that parenthesis, and otherwise all that it can. */
static parlor_status parse_quantifier(Parser *parser)
{
    FormulaNode node = node_here(parser, FORMULA_EXISTS);
    advance(parser);
    for (bool more = true; more;) {
        if (parser->token.kind != TOKEN_VARIABLE)
            return expected(parser, "a ?variable");
        TRY(parse_term(parser, &node, "a ?variable"));
        more = parser->token.kind == TOKEN_COMMA || parser->token.kind == TOKEN_VARIABLE;
        if (parser->token.kind == TOKEN_COMMA)
            advance(parser);
    }
    bool tight = parser->token.kind == TOKEN_OPEN;
    if (parser->token.kind == TOKEN_WORD && strchr(":.", parser->token.text.data[0]))
        skip_to(parser, parser->token.start + 1);
    return hold(parser, node, tight ? token_precedence(FORMULA_EXISTS) : TO_THE_END);
}

static bool starts_quantifier(const Parser *parser)
{
    const Token *token = &parser->token;
    return token->meaning == FORMULA_EXISTS &&
           (token->kind == TOKEN_SIGN ||
            token_at(parser->formula->source, token->end).kind == TOKEN_VARIABLE);
}

static parlor_status parse_operand(Parser *parser)
{
    for (;;) {
        bool opens = parser->token.kind == TOKEN_OPEN;
        if (opens || parser->token.meaning == FORMULA_NOT) {
            TRY(hold(parser, node_here(parser, FORMULA_NOT),
                     opens ? PARENTHESIS : token_precedence(FORMULA_NOT)));
            advance(parser);
        } else if (starts_quantifier(parser)) {
            TRY(parse_quantifier(parser));
        } else {
            break;
        }
    }
    TRY(parse_atom(parser));
    for (; parser->token.kind == TOKEN_CLOSE; advance(parser)) {
        TRY(release(parser, TO_THE_END));
        if (parser->waiting.count == 0)
            return error_in_text(parser->error, PARLOR_ERROR_INPUT, parser->formula->source,
                                 parser->token.start, "this ')' closes nothing");
        parser->waiting.count--;
    }
    return PARLOR_OK;
}

static parlor_status parse_formula(Parser *parser)
{
    TRY(parse_operand(parser));
    while (is_connective(&parser->token)) {
        FormulaNode node = node_here(parser, parser->token.meaning);
        int precedence = token_precedence(node.kind);
        bool groups_to_the_right = node.kind == FORMULA_IMPLIES;
        TRY(release(parser, precedence + groups_to_the_right));
        node.left = formula_root(parser->formula);
        TRY(hold(parser, node, precedence));
        advance(parser);
        TRY(parse_operand(parser));
    }
    if (parser->token.kind != TOKEN_END)
        return expected(parser, "an operator such as '&'");
    TRY(release(parser, TO_THE_END));
    if (parser->waiting.count)
        return formula_error(parser->formula, &ARRAY_LAST(&parser->waiting).node, parser->error,
                             PARLOR_ERROR_INPUT, "this '(' is never closed");
    return PARLOR_OK;
}

parlor_status formula_parse(Formula *formula, Span text, parlor_error *error)
{
    *formula = (Formula){0};
    if (text.size > FORMULA_LONGEST)
        return error_set(error, PARLOR_ERROR_LIMIT,
                         "the formula is longer than the limit of %zu MiB", FORMULA_LONGEST >> 20);
    formula->source = (Span){arena_copy(&formula->strings, text), text.size};
    if (!formula->source.data)
        return error_memory(error);
    Parser parser = {formula, error};
    skip_to(&parser, 0);
    parlor_status status = parse_formula(&parser);
    free(parser.waiting.items);
    buffer_free(&parser.name);
    return status;
}

void formula_free(Formula *formula)
{
    free(formula->nodes.items);
    free(formula->terms.items);
    arena_free(&formula->strings);
    *formula = (Formula){0};
}
