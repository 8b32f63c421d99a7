#include "kinship/kinship.h"

#include "family/relate/route.h"
#include "family/rules/english.h"
#include "family/rules/proof.h"

#include <unistd.h>

enum { MOST_EXPLAINED = 20, MOST_LINES_ON_SCREEN = 60, DEEPEST_INDENT = 30 };

typedef struct {
    Session *session;
    Query query;
    JsonWriter json;
    size_t answers;
    Proof proof;
} Asking;

static void put_answer_members(Asking *asking, const Person *people)
{
    for (size_t i = 0; i < asking->query.relation->arity; i++)
        jw_string(&asking->json, asking->query.names[i].data,
                  graph_id(asking->session->graph, people[i]));
}

static parlor_status put_answer(void *context, const Person *people)
{
    Asking *asking = context;
    Session *session = asking->session;
    size_t arity = asking->query.relation->arity;
    asking->answers++;
    if (session->json && arity) {
        jw_open_object(&asking->json, NULL);
        put_answer_members(asking, people);
        jw_close_object(&asking->json);
    }
    for (size_t i = 0; !session->json && i < arity; i++) {
        if (cli_has(session->cli, OPTION_IDS))
            buffer_add(&session->raw, graph_id(session->graph, people[i]));
        else
            graph_add_label(&session->raw, session->graph, people[i]);
        session_put_raw(session);
        buffer_add_char(session->out, i + 1 < arity ? '\t' : '\n');
    }
    return session_drain(session);
}

static void put_proof_as_json(Asking *asking, const Person *people)
{
    Session *session = asking->session;
    jw_open_object(&asking->json, NULL);
    jw_open_object(&asking->json, "answer");
    put_answer_members(asking, people);
    jw_close_object(&asking->json);
    jw_open_array(&asking->json, "facts");
    for (size_t i = 0; i < asking->proof.count; i++) {
        proof_add_line(&session->raw, session->graph, &asking->proof.items[i]);
        jw_open_object(&asking->json, NULL);
        jw_unsigned(&asking->json, "depth", asking->proof.items[i].depth);
        jw_string(&asking->json, "fact", buffer_span(&session->raw));
        jw_close_object(&asking->json);
        buffer_clear(&session->raw);
    }
    jw_close_array(&asking->json);
    jw_close_object(&asking->json);
}

static void put_proof(Asking *asking)
{
    Session *session = asking->session;
    size_t count = asking->proof.count;
    size_t most = isatty(session->cli->out.descriptor) ? MOST_LINES_ON_SCREEN : count;
    buffer_add_text(session->out, asking->answers > 1 ? "\n" : "");
    buffer_add_text(session->out, count ? "" : "true\n");
    for (size_t i = 0; i < count; i++) {
        const ProofLine *line = &asking->proof.items[i];
        size_t gap = route_gap_at(i, count, most);
        buffer_add_repeated(session->out, ' ', 2 * size_min(line->depth, DEEPEST_INDENT));
        if (gap) {
            buffer_printf(&session->raw, "(%zu more, which a pipe or -o FILE shows)", gap);
            i += gap - 1;
        } else {
            proof_add_line(&session->raw, session->graph, line);
            bool has_reasons = i + 1 < count && line[1].depth > line->depth;
            buffer_add_text(&session->raw, has_reasons ? " because" : "");
        }
        session_put_raw(session);
        buffer_add_char(session->out, '\n');
    }
}

static parlor_status explain_answer(void *context, const Person *people)
{
    Asking *asking = context;
    Session *session = asking->session;
    if (++asking->answers > MOST_EXPLAINED && !session->json)
        return PARLOR_OK;
    TRY(proof_find(&asking->proof, &asking->query, people, session->error));
    if (session->json)
        put_proof_as_json(asking, people);
    else
        put_proof(asking);
    return session_drain(session);
}

static parlor_status put_rules_of(Session *session, const Relation *relation)
{
    const Program *program = &session->family->program;
    for (size_t i = 0; i < program->statements.all.count; i++) {
        const Statement *statement = &program->statements.all.items[i];
        Relation *subject;
        TRY(program_subject(program, statement, &subject, session->error));
        if (subject != relation || statement->body == NO_NODE)
            continue;
        buffer_add_text(&session->raw, "  ");
        formula_print(&session->raw, &statement->formula, statement->whole, NOTATION_ASCII);
        session_put_raw(session);
        buffer_add_char(session->out, '\n');
    }
    return PARLOR_OK;
}

/* There are no facts behind a no, so this shows the rule that failed and what is true instead. */
static parlor_status explain_no(Session *session, const Query *query)
{
    const Literal *asked = query_only_literal(query);
    buffer_add_text(session->out, query->relation->arity ? "nobody" : "false");
    buffer_add_text(session->out, ": no facts of this family make it true\n");
    if (!asked)
        return PARLOR_OK;
    TRY(put_rules_of(session, asked->relation));
    if (asked->relation->arity != 2 || term_set(asked->terms[0]) || term_set(asked->terms[1]))
        return PARLOR_OK;
    TRY(relate_pair(&session->family->relater, asked->terms[0], asked->terms[1], session->error));
    relate_add_sentence(&session->raw, &session->family->relater);
    session_put_raw(session);
    buffer_add_text(session->out, ".\n");
    return PARLOR_OK;
}

static parlor_status run_query(Asking *asking, Span question, QueryAnswer *each)
{
    Session *session = asking->session;
    TRY(query_compile(&asking->query, &session->family->program, question, session->error));
    if (session->json) {
        jw_open_object(&asking->json, NULL);
        jw_open_array(&asking->json, each == put_answer ? "answers" : "proofs");
    }
    TRY(query_run(&asking->query, each, asking, session->error));
    if (session->json) {
        jw_close_array(&asking->json);
        jw_boolean(&asking->json, "holds", asking->answers > 0);
        jw_close_object(&asking->json);
        jw_end(&asking->json);
    } else if (each == put_answer && asking->query.relation->arity == 0) {
        buffer_add_text(session->out, asking->answers ? "true\n" : "false\n");
    } else if (each == put_answer && asking->answers == 0 && isatty(STDOUT_FILENO)) {
        buffer_add_text(session->out, "nobody\n");
    } else if (each == explain_answer && asking->answers == 0) {
        return explain_no(session, &asking->query);
    } else if (each == explain_answer && asking->answers > MOST_EXPLAINED) {
        buffer_printf(session->out, "\n%zu more answers; ask why of any one of them.\n",
                      asking->answers - MOST_EXPLAINED);
    }
    return PARLOR_OK;
}

static parlor_status respond(Session *session, Span question, QueryAnswer *each, bool *yes)
{
    Span x;
    Span y;
    if (english_asks_how(question, &x, &y)) {
        TRY(show_relationship(session, x, y));
        *yes = session->family->relater.result.related;
        return PARLOR_OK;
    }
    Asking asking = {session, .json.out = session->out};
    parlor_status status = run_query(&asking, question, each);
    *yes = asking.answers > 0;
    query_free(&asking.query);
    free(asking.proof.items);
    return status;
}

parlor_status answer_question(Session *session, Span question, bool *yes)
{
    Span rest = question;
    if (span_is_keyword(span_take_until(&rest, ' '), "why") && rest.size)
        return explain_question(session, rest, yes);
    return respond(session, question, put_answer, yes);
}

parlor_status explain_question(Session *session, Span question, bool *yes)
{
    return respond(session, question, explain_answer, yes);
}

static parlor_status ask(Session *session)
{
    return session_test_operands(session, answer_question);
}

static parlor_status why(Session *session)
{
    return session_test_operands(session, explain_question);
}

parlor_status run_ask(Cli *cli)
{
    return session_run(cli, NULL, ask);
}

parlor_status run_why(Cli *cli)
{
    return session_run(cli, NULL, why);
}
