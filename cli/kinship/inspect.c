/* The subcommands that look at the file itself: find and check. */
#include "kinship/kinship.h"

#include "text/plural.h"

static void put_unless_zero(JsonWriter *json, const char *key, int64_t value)
{
    if (value)
        jw_integer(json, key, value);
    else
        jw_null(json, key);
}

static void put_match_as_json(JsonWriter *json, const Graph *graph, Person person)
{
    static const char *const sexes[] = {
        [SEX_UNKNOWN] = "unknown", [SEX_MALE] = "male", [SEX_FEMALE] = "female"};
    jw_open_object(json, NULL);
    jw_string(json, "id", graph_id(graph, person));
    jw_string(json, "name", graph_name(graph, person));
    jw_string(json, "sex", span_of(sexes[graph_sex(graph, person)]));
    put_unless_zero(json, "born", graph->people.items[person].born);
    put_unless_zero(json, "died", graph->people.items[person].died);
    jw_close_object(json);
}

/* Parents tell namesakes apart where years do not. */
static void put_match(Session *session, Person person)
{
    const Graph *graph = session->graph;
    GeneticParents parents = graph_genetic_parents(graph, person);
    graph_add_label(&session->raw, graph, person);
    if (graph_is_real(graph, parents.first)) {
        buffer_add_text(&session->raw, ", ");
        words_for_kin(&session->raw, (Kin){.up_x = 1, .times = 1}, graph_sex(graph, person));
        buffer_printf(&session->raw, " of %s", graph_name(graph, parents.first).data);
    }
    if (graph_is_real(graph, parents.second) && parents.second != parents.first)
        buffer_printf(&session->raw, " and %s", graph_name(graph, parents.second).data);
    session_put_raw(session);
    buffer_add_char(session->out, '\n');
}

parlor_status show_matches(Session *session, Span text, bool *yes)
{
    PersonList found = {0};
    JsonWriter json = {session->out};
    parlor_status status =
        directory_search(&session->family->directory, text, &found, session->error);
    if (status == PARLOR_OK && session->json)
        open_list(&json, "people");
    for (size_t i = 0; status == PARLOR_OK && i < found.count; i++) {
        if (session->json)
            put_match_as_json(&json, session->graph, found.items[i]);
        else
            put_match(session, found.items[i]);
        status = session_drain(session);
    }
    if (status == PARLOR_OK && session->json)
        close_list(&json);
    else if (status == PARLOR_OK && found.count == 0)
        cli_notice(session->cli, "nobody matches '%.*s'", SPAN_ARG(text));
    *yes = found.count > 0;
    free(found.items);
    return status;
}

static parlor_status find(Session *session)
{
    return session_test_operands(session, show_matches);
}

parlor_status run_find(Cli *cli)
{
    return session_run(cli, NULL, find);
}

static const char *severity_of(const Finding *finding)
{
    return finding->kind == FINDING_LOOP ? "error" : "warning";
}

static void put_finding_as_json(JsonWriter *json, const Findings *findings, const Finding *finding)
{
    jw_open_object(json, NULL);
    put_unless_zero(json, "line", (int64_t)finding->line);
    jw_string(json, "severity", span_of(severity_of(finding)));
    jw_string(json, "kind", span_of(finding_kind_name(finding->kind)));
    jw_string(json, "message", span_of(finding_message(findings, finding)));
    jw_close_object(json);
}

static void put_finding(Session *session, const Finding *finding)
{
    buffer_add_text(&session->raw, session->path);
    if (finding->line)
        buffer_printf(&session->raw, ":%zu", finding->line);
    buffer_printf(&session->raw, ": %s: %s", severity_of(finding),
                  finding_message(session->findings, finding));
    session_put_raw(session);
    buffer_add_char(session->out, '\n');
}

static parlor_status check(Session *session)
{
    Findings *findings = session->findings;
    Person people = session->graph->count;
    size_t errors = findings->counts[FINDING_LOOP];
    size_t warnings = findings->kept.count - errors;
    JsonWriter json = {session->out};
    findings_sort(findings);
    if (session->json) {
        jw_open_object(&json, NULL);
        jw_unsigned(&json, "people", people);
        jw_unsigned(&json, "errors", errors);
        jw_unsigned(&json, "warnings", warnings);
        jw_open_array(&json, "findings");
    }
    for (size_t i = 0; i < findings->kept.count; i++) {
        if (session->json)
            put_finding_as_json(&json, findings, &findings->kept.items[i]);
        else
            put_finding(session, &findings->kept.items[i]);
        TRY(session_drain(session));
    }
    if (session->json)
        close_list(&json);
    else
        buffer_printf(session->out, "%u %s, %zu error%s, %zu warning%s\n", people,
                      people == 1 ? "person" : "people", errors, plural(errors), warnings,
                      plural(warnings));
    session->cli->exit_code = errors ? CLI_EXIT_FALSE : CLI_EXIT_TRUE;
    return PARLOR_OK;
}

parlor_status run_check(Cli *cli)
{
    Findings findings = {0};
    parlor_status status = session_run(cli, &findings, check);
    findings_free(&findings);
    return status;
}
