#include "kinship/kinship.h"

#include "family/rules/pairs.h"
#include "text/escape.h"

/* Copying whole blocks, even past the end of a short text, is quicker than calling memcpy. */
enum { BLOCK = 16 };

/* What stands round the three cells of a row. `after_y` is one character. */
typedef struct {
    const char *before_title;
    const char *before_x;
    const char *before_y;
    const char *after_y;
    void (*escape)(Buffer *out, Span text);
} RowShape;

static const RowShape csv_row = {"", ",", ",", "\n", escape_csv};
static const RowShape json_row = {", {\"relationship\": ", ", \"x\": ", ", \"y\": ", "}",
                                  escape_json};

/* A person is in dozens of rows, so each name is escaped once. The titles follow the people. */
typedef struct {
    Session *session;
    const RowShape *shape;
    ARRAY(Relation *) relations;
    Buffer cells;
    ARRAY(size_t) starts;
    size_t longest_cell;
    bool started;
} PairTable;

static Span cell_at(const PairTable *table, size_t index)
{
    return (Span){table->cells.data + table->starts.items[index],
                  table->starts.items[index + 1] - table->starts.items[index]};
}

static void end_cell(PairTable *table)
{
    if (table->starts.count)
        table->longest_cell =
            size_max(table->longest_cell, table->cells.size - ARRAY_LAST(&table->starts));
    table->cells.failed |= !ARRAY_PUSH(&table->starts, table->cells.size);
}

static parlor_status make_cells(PairTable *table)
{
    Session *session = table->session;
    const RowShape *shape = table->shape;
    bool by_id = cli_has(session->cli, OPTION_IDS);
    end_cell(table);
    for (Person person = 0; person < session->graph->count; person++) {
        shape->escape(&table->cells, (by_id ? graph_id : graph_name)(session->graph, person));
        buffer_add_text(&table->cells, shape->after_y);
        end_cell(table);
    }
    for (size_t i = 0; i < table->relations.count; i++) {
        buffer_clear(&session->raw);
        program_add_title(&session->raw, table->relations.items[i]);
        buffer_add_text(&table->cells, shape->before_title);
        shape->escape(&table->cells, buffer_span(&session->raw));
        buffer_add_text(&table->cells, shape->before_x);
        end_cell(table);
    }
    buffer_add_text(&table->cells, shape->before_y);
    end_cell(table);
    buffer_add_repeated(&table->cells, ' ', BLOCK);
    TRY(buffer_status(&session->raw, session->error));
    return buffer_status(&table->cells, session->error);
}

static char *copy_blocks(char *to, Span text)
{
    for (size_t at = 0; at < text.size; at += BLOCK)
        memcpy(to + at, text.data + at, BLOCK);
    return to + text.size;
}

static void format_rows(const void *context, Buffer *out, size_t relation, Person x,
                        const Person *ys, size_t count)
{
    const PairTable *table = context;
    Span title = cell_at(table, table->session->graph->count + relation);
    Span between = cell_at(table, table->starts.count - 2);
    Span subject = cell_at(table, x);
    subject.size--; /* `after_y` */
    for (size_t i = 0; i < count; i++) {
        if (out->capacity - out->size < 4 * table->longest_cell + BLOCK &&
            !buffer_reserve(out, 4 * table->longest_cell + BLOCK))
            return;
        char *end = copy_blocks(copy_blocks(out->data + out->size, title), subject);
        end = copy_blocks(copy_blocks(end, between), cell_at(table, ys[i]));
        out->size = (size_t)(end - out->data);
    }
}

static parlor_status write_rows(void *context, Span text, parlor_error *error)
{
    PairTable *table = context;
    if (table->session->json && !table->started && text.size)
        text = span_from(text, strlen(", "));
    table->started |= text.size > 0;
    return output_write(&table->session->cli->out, text, error);
}

static parlor_status choose_relations(PairTable *table)
{
    const Cli *cli = table->session->cli;
    const Program *program = &table->session->family->program;
    size_t count = cli->operand_count ? cli->operand_count : program->named.count;
    for (size_t i = 0; i < count; i++) {
        Relation *relation = cli->operand_count ? NULL : program->named.items[i];
        if (!relation)
            TRY(program_find_pairs(program, span_of(cli->operands[i]), &relation,
                                   table->session->error));
        if ((cli->operand_count || relation->listed) && !ARRAY_PUSH(&table->relations, relation))
            return error_memory(table->session->error);
    }
    return PARLOR_OK;
}

static parlor_status write_table(PairTable *table)
{
    Session *session = table->session;
    TRY(choose_relations(table));
    TRY(make_cells(table));
    JsonWriter json = {session->out};
    if (session->json)
        open_list(&json, "pairs");
    else
        buffer_add_text(session->out, "Relationship_Name,Person_X,Person_Y\n");
    PairsJob job = {table->relations.items,
                    table->relations.count,
                    session->graph->count,
                    format_rows,
                    write_rows,
                    table};
    TRY(pairs_write(&job, session->error));
    if (session->json)
        close_list(&json);
    return PARLOR_OK;
}

static parlor_status pairs(Session *session)
{
    PairTable table = {session, session->json ? &json_row : &csv_row};
    parlor_status status = write_table(&table);
    free(table.relations.items);
    buffer_free(&table.cells);
    free(table.starts.items);
    return status;
}

parlor_status run_pairs(Cli *cli)
{
    return session_run(cli, NULL, pairs);
}
