/* The subcommands that write a file about the whole family: pairs, inbreeding and logic. */
#include "kinship/kinship.h"

#include "family/definitions.h"
#include "family/rules/query.h"
#include "text/escape.h"
#include "text/real.h"

/* A person is in dozens of rows, so each one's cell is escaped only once. */
typedef struct {
    Session *session;
    JsonWriter json;
    Buffer cells;
    size_t *cell_starts;
    Buffer title; /* of the relationship being written */
} PairWriter;

static Span shown_as(const Session *session, Person person)
{
    return cli_has(session->cli, OPTION_IDS) ? graph_id(session->graph, person)
                                             : graph_name(session->graph, person);
}

static Span cell_of(const PairWriter *writer, Person person)
{
    return span_slice(buffer_span(&writer->cells), writer->cell_starts[person],
                      writer->cell_starts[person + 1]);
}

static parlor_status put_csv_pairs(void *context, Person x, const Person *ys, size_t count)
{
    PairWriter *writer = context;
    Buffer *out = writer->session->out;
    for (size_t i = 0; i < count; i++) {
        buffer_add(out, buffer_span(&writer->title));
        buffer_add_char(out, ',');
        buffer_add(out, cell_of(writer, x));
        buffer_add_char(out, ',');
        buffer_add(out, cell_of(writer, ys[i]));
        buffer_add_char(out, '\n');
    }
    return session_drain(writer->session);
}

static parlor_status put_json_pairs(void *context, Person x, const Person *ys, size_t count)
{
    PairWriter *writer = context;
    for (size_t i = 0; i < count; i++) {
        jw_open_object(&writer->json, NULL);
        jw_string(&writer->json, "relationship", buffer_span(&writer->title));
        jw_string(&writer->json, "x", shown_as(writer->session, x));
        jw_string(&writer->json, "y", shown_as(writer->session, ys[i]));
        jw_close_object(&writer->json);
    }
    return session_drain(writer->session);
}

static parlor_status put_relation(PairWriter *writer, Relation *relation)
{
    Session *session = writer->session;
    program_add_title(&session->raw, relation);
    buffer_clear(&writer->title);
    (session->json ? buffer_add : escape_csv)(&writer->title, buffer_span(&session->raw));
    buffer_clear(&session->raw);
    if (writer->title.failed || writer->cells.failed || session->raw.failed)
        return error_memory(session->error);
    return query_pairs(&session->family->program, relation,
                       session->json ? put_json_pairs : put_csv_pairs, writer, session->error);
}

static parlor_status find_operand(Session *session, size_t index, Relation **relation)
{
    return program_find_pairs(&session->family->program, span_of(session->cli->operands[index]),
                              relation, session->error);
}

static parlor_status put_relations(PairWriter *writer)
{
    Session *session = writer->session;
    const Program *program = &session->family->program;
    size_t operands = session->cli->operand_count;
    Relation *relation;
    for (size_t i = 0; i < operands; i++)
        TRY(find_operand(session, i, &relation));
    if (session->json)
        open_list(&writer->json, "pairs");
    else
        buffer_add_text(session->out, "Relationship_Name,Person_X,Person_Y\n");
    for (size_t i = 0; i < operands; i++) {
        TRY(find_operand(session, i, &relation));
        TRY(put_relation(writer, relation));
    }
    for (size_t i = 0; operands == 0 && i < program->named.count; i++) {
        if (program->named.items[i]->listed)
            TRY(put_relation(writer, program->named.items[i]));
    }
    if (session->json)
        close_list(&writer->json);
    return PARLOR_OK;
}

static parlor_status pairs(Session *session)
{
    Person count = session->graph->count;
    PairWriter writer = {
        session, {session->out}, .cell_starts = array_new(count + 1, sizeof(size_t))};
    if (!writer.cell_starts)
        return error_memory(session->error);
    for (Person person = 0; person < count; person++) {
        escape_csv(&writer.cells, shown_as(session, person));
        writer.cell_starts[person + 1] = writer.cells.size;
    }
    parlor_status status = put_relations(&writer);
    free(writer.cell_starts);
    buffer_free(&writer.cells);
    buffer_free(&writer.title);
    return status;
}

static parlor_status inbreeding(Session *session)
{
    const double *coefficients;
    TRY(parlor_family_inbreeding(session->family, &session->cli->observer, &coefficients,
                                 session->error));
    cli_erase_progress(session->cli);
    JsonWriter json = {session->out};
    if (session->json)
        open_list(&json, "people");
    else
        buffer_add_text(session->out, "id,name,F\n");
    for (Person person = 0; person < session->graph->count; person++) {
        if (session->json) {
            jw_open_object(&json, NULL);
            jw_string(&json, "id", graph_id(session->graph, person));
            jw_string(&json, "name", graph_name(session->graph, person));
            jw_real(&json, "F", coefficients[person]);
            jw_close_object(&json);
        } else {
            escape_csv(session->out, graph_id(session->graph, person));
            buffer_add_char(session->out, ',');
            escape_csv(session->out, graph_name(session->graph, person));
            buffer_add_char(session->out, ',');
            real_add(session->out, coefficients[person]);
            buffer_add_char(session->out, '\n');
        }
        TRY(session_drain(session));
    }
    if (session->json)
        close_list(&json);
    return PARLOR_OK;
}

static parlor_status logic(Session *session)
{
    DocumentFormat format;
    TRY(document_format_for(cli_value(session->cli, OPTION_OUTPUT), &format, session->error));
    Document document = document_start(format, SPAN("Characters and relationships in logic"));
    parlor_status status = definitions_add(&document, &session->family->program, session->error);
    if (status == PARLOR_OK)
        return document_finish(&document, session->out, session->error);
    document_free(&document);
    return status;
}

parlor_status run_pairs(Cli *cli)
{
    return session_run(cli, NULL, pairs);
}

parlor_status run_inbreeding(Cli *cli)
{
    return session_run(cli, NULL, inbreeding);
}

parlor_status run_logic(Cli *cli)
{
    return session_run(cli, NULL, logic);
}
