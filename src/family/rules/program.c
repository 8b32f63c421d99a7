#include "family/rules/program.h"

#include "family/rules/analysis.h"
#include "family/rules/compile.h"
#include "family/rules/facts.h"
#include "text/fold.h"
#include "text/suggest.h"

parlor_status program_add_relation(Program *program, RelationKind kind, size_t arity,
                                   Relation **relation, parlor_error *error)
{
    uint32_t index = (uint32_t)program->relations.count;
    if (index == RULES_MOST_RELATIONS)
        return error_set(error, PARLOR_ERROR_LIMIT,
                         "more relationships and parts of rules than the limit of %d",
                         RULES_MOST_RELATIONS);
    *relation = array_new(1, sizeof **relation);
    if (!*relation || !ARRAY_PUSH(&program->relations, *relation)) {
        free(*relation);
        return error_memory(error);
    }
    **relation = (Relation){kind, (uint8_t)arity, .index = index, .component = index};
    return PARLOR_OK;
}

static Span make_key(Buffer *key, Span name)
{
    fold_case(key, name);
    size_t kept = 0;
    for (size_t i = 0; i < key->size; i++) {
        if (i == 0 || !strchr(" -_", key->data[i]))
            key->data[kept++] = key->data[i];
    }
    key->size = kept;
    return buffer_span(key);
}

parlor_status program_add_named(Program *program, Span name, size_t arity, Relation **relation,
                                parlor_error *error)
{
    TRY(program_add_relation(program, RELATION_RULES, arity, relation, error));
    Buffer key = {0};
    (*relation)->name = arena_copy(&program->strings, name);
    bool added = interner_add(&program->keys, make_key(&key, name)) != INTERNER_NONE &&
                 !key.failed && (*relation)->name && ARRAY_PUSH(&program->named, *relation);
    buffer_free(&key);
    return added ? PARLOR_OK : error_memory(error);
}

parlor_status program_find(const Program *program, Span name, Relation **relation,
                           parlor_error *error)
{
    Buffer key = {0};
    uint32_t index = interner_find(&program->keys, make_key(&key, name));
    *relation = index == INTERNER_NONE ? NULL : program->named.items[index];
    parlor_status status = buffer_status(&key, error);
    buffer_free(&key);
    return status;
}

parlor_status program_find_pairs(const Program *program, Span name, Relation **relation,
                                 parlor_error *error)
{
    TRY(program_find(program, name, relation, error));
    if (*relation && (*relation)->arity == 2)
        return PARLOR_OK;
    error_fill(error, PARLOR_ERROR_NOT_FOUND, NULL, 0,
               "no relationship between two people is called '%.*s'", SPAN_ARG(name));
    if (!*relation)
        program_suggest(program, name, error);
    return PARLOR_ERROR_NOT_FOUND;
}

void program_suggest(const Program *program, Span name, parlor_error *error)
{
    Suggestion suggestion = suggest_for(name);
    for (size_t i = 0; i < program->named.count; i++)
        suggest_consider(&suggestion, span_of(program->named.items[i]->name));
    for (size_t i = 0; traits_column_name(program->traits, i); i++)
        suggest_consider(&suggestion, span_of(traits_column_name(program->traits, i)));
    suggest_append(&suggestion, error);
}

static const FormulaNode *head_of(const Statement *statement)
{
    return &statement->formula.nodes.items[statement->head];
}

parlor_status program_subject(const Program *program, const Statement *statement,
                              Relation **relation, parlor_error *error)
{
    Span name = formula_terms(&statement->formula, head_of(statement))->text;
    TRY(program_find(program, name, relation, error));
    if (*relation && statement->file < (*relation)->defined_in)
        *relation = NULL;
    return PARLOR_OK;
}

static parlor_status declare(Program *program, const Statement *statement, parlor_error *error)
{
    const Formula *formula = &statement->formula;
    const FormulaTerm *name = formula_terms(formula, head_of(statement));
    size_t arity = head_of(statement)->term_count - 1;
    if (name->variable || name->text.size == 0)
        return formula_error(formula, name, error, PARLOR_ERROR_INPUT, "expected a name");
    if (arity > RULE_MOST_ARGUMENTS)
        return formula_error(formula, name, error, PARLOR_ERROR_LIMIT,
                             "more arguments than the limit of %d", RULE_MOST_ARGUMENTS);
    Relation *relation;
    TRY(program_find(program, name->text, &relation, error));
    if (!relation) {
        TRY(program_add_named(program, name->text, arity, &relation, error));
        relation->listed = arity == 2 && name->text.data[0] != '_';
    }
    TRY(compile_check_arity(formula, head_of(statement), relation, error));
    if (statement->defines)
        relation->defined_in = statement->file;
    return PARLOR_OK;
}

parlor_status program_compile(Program *program, const parlor_observer *observer,
                              parlor_error *error)
{
    const Statement *statements = program->statements.all.items;
    size_t count = program->statements.all.count;
    TRY(facts_declare(program, error));
    for (size_t i = 0; i < count; i++)
        TRY(statement_place(&statements[i], declare(program, &statements[i], error), error));
    TRY(facts_connect(program, error));
    for (size_t i = 0; i < count; i++) {
        Relation *relation;
        TRY(program_subject(program, &statements[i], &relation, error));
        if (relation)
            TRY(statement_place(&statements[i],
                                compile_rule(program, &statements[i], relation, observer, error),
                                error));
    }
    TRY(facts_index_stated(program, error));
    return analyse_program(program, error);
}

void program_add_title(Buffer *out, const Relation *relation)
{
    bool starts_word = true;
    for (const char *at = relation->name; *at; at++) {
        char byte = *at;
        if (byte == '_')
            byte = '-';
        else if (starts_word && byte >= 'a' && byte <= 'z')
            byte = (char)(byte - 'a' + 'A');
        buffer_add_char(out, byte);
        starts_word = byte == '-' || byte == ' ';
    }
}

void program_truncate(Program *program, size_t count)
{
    while (program->relations.count > count)
        relation_free(program->relations.items[--program->relations.count]);
}

void program_free(Program *program)
{
    program_truncate(program, 0);
    free(program->relations.items);
    statements_free(&program->statements);
    interner_free(&program->keys);
    free(program->named.items);
    arena_free(&program->strings);
}
