#include "family/rules/statements.h"

#include "logic/token.h"
#include "text/lines.h"
#include "text/real.h"
#include "text/utf8.h"

typedef struct {
    Statements *statements;
    const char *path;
    parlor_error *error;
    Buffer text;    /* the open statement, without its comments */
    Buffer comment; /* above it */
    size_t first_line;
    size_t depth; /* of parentheses */
    Token last;   /* its text is stale */
    bool needs_more;
} Splitter;

parlor_status statement_place(const Statement *statement, parlor_status status, parlor_error *error)
{
    if (status != PARLOR_OK && status != PARLOR_ERROR_MEMORY && statement->path)
        error_place(error, statement->path, statement->line);
    return status;
}

static parlor_status find_head(Statement *statement, parlor_error *error)
{
    const Formula *formula = &statement->formula;
    const FormulaNode *nodes = formula->nodes.items;
    uint32_t root = formula_root(formula);
    /* A quantifier reaches as far right as it can, so it may have swallowed "=> head". */
    while (nodes[root].kind == FORMULA_EXISTS && nodes[nodes[root].left].kind != FORMULA_CALL)
        root = nodes[root].left;
    const FormulaNode *top = &nodes[root];
    statement->whole = statement->head = root;
    statement->body = NO_NODE;
    statement->defines = top->kind == FORMULA_IFF;
    if (top->kind == FORMULA_IFF || top->kind == FORMULA_IMPLIES) {
        bool head_first = statement->defines && (nodes[top->left].kind == FORMULA_CALL ||
                                                 nodes[top->right].kind != FORMULA_CALL);
        statement->head = head_first ? top->left : top->right;
        statement->body = head_first ? top->right : top->left;
    }
    if (nodes[statement->head].kind == FORMULA_CALL)
        return PARLOR_OK;
    return formula_error(formula, &nodes[statement->head], error, PARLOR_ERROR_INPUT,
                         "a rule is 'name(?x, ?y) <=> conditions' or 'conditions => name(?x, ?y)'");
}

static parlor_status parse(Statement *statement, Span text, parlor_error *error)
{
    parlor_status status = formula_parse(&statement->formula, text, error);
    if (status == PARLOR_OK)
        return find_head(statement, error);
    static const char *const foreign[] = {":-", ":=", "<= "};
    for (size_t i = 0; status == PARLOR_ERROR_INPUT && i < COUNT_OF(foreign); i++) {
        if (memmem(text.data, text.size, foreign[i], strlen(foreign[i])))
            error_append(error,
                         "\na rule looks like 'name(?x, ?y) <=> this(?x, ?z) & that(?z, ?y)'");
    }
    return status;
}

static parlor_status add_statement(Splitter *splitter, Span text)
{
    Statements *statements = splitter->statements;
    if (statements->all.count == RULES_MOST_STATEMENTS)
        return error_at(splitter->error, PARLOR_ERROR_LIMIT, splitter->path, splitter->first_line,
                        "more rules and facts than the limit of %d", RULES_MOST_STATEMENTS);
    Statement statement = {
        .file = statements->files,
        .path = splitter->path,
        .line = splitter->first_line,
        .comment = arena_copy(&statements->strings, utf8_trim(buffer_span(&splitter->comment)))};
    if (!statement.comment || !ARRAY_PUSH(&statements->all, statement))
        return error_memory(splitter->error);
    Statement *added = &ARRAY_LAST(&statements->all);
    return statement_place(added, parse(added, text, splitter->error), splitter->error);
}

static parlor_status finish(Splitter *splitter)
{
    if (splitter->text.failed || splitter->comment.failed)
        return error_memory(splitter->error);
    Span text = buffer_span(&splitter->text);
    Span words = utf8_trim(text);
    if (words.size == 0)
        return PARLOR_OK;
    text.size = (size_t)(words.data + words.size - text.data);
    double version;
    if (!span_is_keyword(span_take_until(&words, ' '), "version") ||
        !real_parse(utf8_trim(words), &version))
        TRY(add_statement(splitter, text));
    else if (version != RULES_VERSION)
        return error_at(splitter->error, PARLOR_ERROR_INPUT, splitter->path, splitter->first_line,
                        "this release reads only version %d of the rules", RULES_VERSION);
    buffer_clear(&splitter->text);
    buffer_clear(&splitter->comment);
    splitter->depth = 0;
    splitter->needs_more = false;
    return PARLOR_OK;
}

static size_t comment_mark_size(Token token)
{
    if (token.kind != TOKEN_WORD)
        return 0;
    return token.text.data[0] == '#' || token.text.data[0] == '%' ? 1
           : span_starts_with(token.text, SPAN("//"))             ? 2
                                                                  : 0;
}

static bool ends_line(Token token)
{
    return token.kind == TOKEN_END || comment_mark_size(token);
}

static bool joins_two(Token token)
{
    return formula_operand_count(token.meaning) == 2 || token.kind == TOKEN_COMPARISON ||
           token.kind == TOKEN_COMMA;
}

/* A full stop after a variable may also be that of "exists ?p. F". */
static bool ends_statement(const Splitter *splitter, Span line, Token token)
{
    if (splitter->depth || token.end != token.start + 1 || !strchr(".;", line.data[token.start]))
        return false;
    return splitter->last.kind != TOKEN_VARIABLE || ends_line(token_at(line, token.end));
}

static void note_token(Splitter *splitter, Token token)
{
    splitter->depth += token.kind == TOKEN_OPEN;
    splitter->depth -= token.kind == TOKEN_CLOSE && splitter->depth > 0;
    splitter->needs_more = joins_two(token) || token.kind == TOKEN_OPEN ||
                           formula_operand_count(token.meaning) == 1 ||
                           (token.kind == TOKEN_WORD && span_equal(token.text, SPAN(":")));
    splitter->last = token;
}

static parlor_status take_tokens(Splitter *splitter, Span line, size_t number)
{
    size_t copied = 0;
    for (Token token = token_at(line, 0); !ends_line(token); token = token_at(line, token.end)) {
        if (ends_statement(splitter, line, token)) {
            TRY(finish(splitter));
        } else {
            if (splitter->text.size == 0)
                splitter->first_line = number;
            buffer_add(&splitter->text, span_slice(line, copied, token.end));
            note_token(splitter, token);
        }
        copied = token.end;
    }
    return PARLOR_OK;
}

static parlor_status take_line(Splitter *splitter, Span line, size_t number)
{
    Token first = token_at(line, 0);
    bool unfinished = splitter->needs_more || (splitter->depth && first.start > 0);
    bool goes_on = unfinished || joins_two(first) || first.kind == TOKEN_CLOSE;
    if (first.kind == TOKEN_END || (!goes_on && !(comment_mark_size(first) && first.start > 0)))
        TRY(finish(splitter));
    if (splitter->text.size) {
        buffer_add_char(&splitter->text, '\n');
    } else if (first.kind == TOKEN_END) {
        buffer_clear(&splitter->comment);
    } else if (comment_mark_size(first)) {
        buffer_add(&splitter->comment,
                   utf8_trim(span_from(line, first.start + comment_mark_size(first))));
        buffer_add_char(&splitter->comment, ' ');
    }
    return take_tokens(splitter, line, number);
}

static parlor_status split(Splitter *splitter, Lines *lines)
{
    for (;;) {
        Span line;
        TRY(lines_next(lines, &line, splitter->error));
        if (!line.data)
            return finish(splitter);
        TRY(take_line(splitter, line, lines->number));
    }
}

parlor_status statements_read(Statements *statements, Source *source,
                              const parlor_observer *observer, parlor_error *error)
{
    Splitter splitter = {statements, arena_copy(&statements->strings, span_of(source->name)),
                         error};
    Lines lines = lines_from(source, RULES_MOST_BYTES, observer);
    statements->files++;
    parlor_status status = splitter.path ? split(&splitter, &lines) : error_memory(error);
    lines_free(&lines);
    buffer_free(&splitter.text);
    buffer_free(&splitter.comment);
    return status;
}

void statements_free(Statements *statements)
{
    for (size_t i = 0; i < statements->all.count; i++)
        formula_free(&statements->all.items[i].formula);
    free(statements->all.items);
    arena_free(&statements->strings);
}
