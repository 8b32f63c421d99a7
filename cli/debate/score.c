/* debate score: the scoring of a text, word by word. */
#include "commands.h"

#include "bonuses.h"
#include "formats/json_writer.h"
#include "text/escape.h"
#include "text/fold.h"
#include "text/utf8.h"

#include <inttypes.h>

enum { WIDEST_COLUMN = 30 };

typedef struct {
    uint64_t seed;
    Buffer typed;
    Buffer plain;
    Buffer text;
    Buffer question;
    Score score;
} Scoring;

static void add_json_word(JsonWriter *json, const Score *score, const ScoredWord *word)
{
    jw_open_object(json, NULL);
    jw_string(json, "word", word->text);
    jw_unsigned(json, "base", word->base);
    jw_open_array(json, "letter_bonuses");
    for (size_t i = word->first_bonus; i < word->past_bonus; i++) {
        jw_open_object(json, NULL);
        jw_string(json, "letter", score->bonuses.items[i].text);
        jw_unsigned(json, "multiplier", score->bonuses.items[i].multiplier);
        jw_close_object(json);
    }
    jw_close_array(json);
    jw_unsigned(json, "multiplier", word->multiplier);
    jw_unsigned(json, "points", word->points);
    jw_close_object(json);
}

static void add_json(Buffer *out, const Scoring *scoring)
{
    const Score *score = &scoring->score;
    JsonWriter json = {.out = out};
    jw_open_object(&json, NULL);
    jw_unsigned(&json, "seed", scoring->seed);
    jw_open_array(&json, "words");
    for (size_t i = 0; i < score->words.count; i++)
        add_json_word(&json, score, &score->words.items[i]);
    jw_close_array(&json);
    jw_unsigned(&json, "base", score->base);
    jw_unsigned(&json, "points", score->points);
    jw_real(&json, "score", score_for_question(score, buffer_span(&scoring->question)));
    jw_close_object(&json);
    jw_end(&json);
}

static void add_table(Buffer *out, const Scoring *scoring, bool colour)
{
    const Score *score = &scoring->score;
    size_t width = strlen("Total");
    for (size_t i = 0; i < score->words.count; i++)
        width = size_max(width, size_min(utf8_width(score->words.items[i].text), WIDEST_COLUMN));
    buffer_printf(out, "%-*s  Letters  Points  Bonuses\n", (int)width, "Word");
    for (size_t i = 0; i < score->words.count; i++) {
        const ScoredWord *word = &score->words.items[i];
        bonuses_add_word(out, score, word, colour);
        buffer_add_repeated(out, ' ', width - size_min(width, utf8_width(word->text)));
        buffer_printf(out, "  %7" PRIu64 "  %6" PRIu64 "%s", word->base, word->points,
                      bonuses_drawn(word) ? "  " : "");
        bonuses_describe(out, score, word);
        buffer_add_char(out, '\n');
    }
    buffer_printf(out, "%-*s  %7" PRIu64 "  %6" PRIu64 "\n\n", (int)width, "Total", score->base,
                  score->points);
    Span question = buffer_span(&scoring->question);
    if (question.size > 0)
        buffer_printf(out, "Score: %.2f (%" PRIu64 " / %zu, the question's characters)\n",
                      score_for_question(score, question), score->points, utf8_length(question));
    buffer_printf(out, "Seed: %" PRIu64 "\n", scoring->seed);
}

static parlor_status show_score(Cli *cli, Scoring *scoring)
{
    TRY(cli_seed(cli, OPTION_SEED, &scoring->seed));
    TRY(setup_read_text(cli, &scoring->typed));
    escape_plain(&scoring->plain, buffer_span(&scoring->typed));
    fold_composed(&scoring->text, buffer_span(&scoring->plain));
    fold_composed(&scoring->question, utf8_trim(span_of(cli_value(cli, OPTION_QUESTION))));
    if (scoring->plain.failed || scoring->text.failed || scoring->question.failed)
        return error_memory(&cli->error);
    if (cli_has(cli, OPTION_QUESTION) && scoring->question.size == 0)
        return cli_usage(cli, "the question is empty");
    Random random = random_from_seed(scoring->seed);
    TRY(score_text(&scoring->score, buffer_span(&scoring->text), &random, &cli->error));
    if (cli_has(cli, OPTION_JSON))
        add_json(&cli->out.text, scoring);
    else
        add_table(&cli->out.text, scoring, cli->colour);
    return PARLOR_OK;
}

parlor_status run_score(Cli *cli)
{
    Scoring scoring = {0};
    parlor_status status = show_score(cli, &scoring);
    buffer_free(&scoring.typed);
    buffer_free(&scoring.plain);
    buffer_free(&scoring.text);
    buffer_free(&scoring.question);
    score_free(&scoring.score);
    return status;
}
