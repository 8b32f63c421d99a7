/* The subcommands that write a file about the whole family: inbreeding and logic. */
#include "kinship/kinship.h"

#include "family/definitions.h"
#include "text/escape.h"
#include "text/real.h"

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

parlor_status run_inbreeding(Cli *cli)
{
    return session_run(cli, NULL, inbreeding);
}

parlor_status run_logic(Cli *cli)
{
    return session_run(cli, NULL, logic);
}
