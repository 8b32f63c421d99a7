/* debate say: one answer on each line, for bots. */
#include "commands.h"

#include "debate/debate.h"
#include "formats/json_writer.h"
#include "text/fold.h"
#include "text/utf8.h"

typedef struct {
    Setup setup;
    parlor_debate *debate;
    int candidate;
    Buffer typed;
    Buffer question;
} Say;

static parlor_status add_json(Cli *cli, Say *say, const char *answer)
{
    Score *score = &say->debate->score;
    Span question = buffer_span(&say->question);
    TRY(score_text(score, span_of(answer), &say->debate->bonuses, &cli->error));
    JsonWriter json = {.out = &cli->out.text};
    jw_open_object(&json, NULL);
    jw_unsigned(&json, "seed", say->setup.options.seed);
    jw_integer(&json, "candidate", say->candidate);
    if (question.size > 0)
        jw_string(&json, "question", question);
    else
        jw_null(&json, "question");
    jw_string(&json, "answer", span_of(answer));
    jw_unsigned(&json, "points", score->points);
    jw_real(&json, "score", score_for_question(score, question));
    jw_close_object(&json);
    jw_end(&json);
    return PARLOR_OK;
}

static parlor_status speak(Cli *cli, Say *say)
{
    size_t side = 0;
    int64_t count = 1;
    bool json = cli_has(cli, OPTION_JSON);
    TRY(cli_choice(cli, OPTION_CANDIDATE, &side));
    TRY(cli_integer(cli, OPTION_COUNT, 1, INT64_MAX, &count));
    say->candidate = (int)side + 1;
    TRY(setup_read_text(cli, &say->typed));
    fold_composed(&say->question, utf8_trim(buffer_span(&say->typed)));
    TRY(buffer_status(&say->question, &cli->error));
    TRY(setup_read(cli, &say->setup));
    if (say->setup.options.topical && say->question.size == 0)
        cli_notice(cli, "--topical has no question to go by; give one, or - to pipe it in");
    TRY(parlor_debate_new(say->setup.cast, &say->setup.options, &cli->observer, &say->debate,
                          &cli->error));
    for (; count > 0; count--) {
        const char *answer;
        TRY(parlor_debate_say(say->debate, say->candidate, buffer_text(&say->question), &answer,
                              &cli->error));
        if (json) {
            TRY(add_json(cli, say, answer));
        } else {
            buffer_add_text(&cli->out.text, answer);
            buffer_add_char(&cli->out.text, '\n');
        }
        TRY(output_drain(&cli->out, &cli->error));
    }
    return PARLOR_OK;
}

parlor_status run_say(Cli *cli)
{
    Say say = {0};
    parlor_status status = speak(cli, &say);
    buffer_free(&say.typed);
    buffer_free(&say.question);
    parlor_debate_free(say.debate);
    parlor_cast_free(say.setup.cast);
    return status;
}
