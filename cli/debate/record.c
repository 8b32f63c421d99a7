#include "record.h"

#include "text/escape.h"
#include "text/plural.h"

#include <inttypes.h>

static void add_name(Buffer *out, const Stage *stage, int candidate)
{
    escape_markdown(out, span_of(stage->names[candidate - 1]));
}

static void begin_markdown(Buffer *out, const Stage *stage)
{
    buffer_add_text(out, "# ");
    add_name(out, stage, 1);
    buffer_add_text(out, " against ");
    add_name(out, stage, 2);
    buffer_add_char(out, '\n');
}

static void add_markdown_turn(Buffer *out, const Stage *stage, Played played)
{
    const parlor_turn *turn = played.turn;
    if (turn->candidate == 1)
        buffer_printf(out, "\n## Round %zu\n", stage->rounds_played + 1);
    if (turn->candidate == 1 || !stage->setup.options.fair) {
        buffer_add_text(out, "\n**Question:** ");
        escape_markdown(out, span_of(turn->question));
        buffer_add_char(out, '\n');
    }
    buffer_add_text(out, "\n**");
    add_name(out, stage, turn->candidate);
    buffer_add_text(out, ":** ");
    escape_markdown(out, span_of(turn->answer));
    buffer_printf(out, "\n\n*Score %.2f, from %" PRIu64 " point%s.", turn->score, turn->points,
                  plural(turn->points));
    if (stage->counts_words)
        buffer_printf(out, " Took up %zu of %zu content word%s.", turn->taken_up,
                      turn->content_words, plural(turn->content_words));
    buffer_add_text(out, played.timed_out ? " Out of time: the speechwriter answered.*\n" : "*\n");
}

static void end_markdown(Buffer *out, const Stage *stage)
{
    double totals[2];
    int winner = parlor_debate_winner(stage->debate, totals);
    buffer_add_text(out, "\n## Result\n\n| Candidate | Total |\n|---|--:|\n");
    for (int candidate = 1; candidate <= 2; candidate++) {
        buffer_add_text(out, "| ");
        add_name(out, stage, candidate);
        buffer_printf(out, " | %.*f |\n", stage_decimals(stage), totals[candidate - 1]);
    }
    buffer_add_char(out, '\n');
    if (winner)
        add_name(out, stage, winner);
    buffer_add_text(out, winner                 ? " wins, with the lower total."
                         : stage->rounds_played ? "It is a tie."
                                                : "No round was finished.");
    buffer_printf(out, "\n\nSeed: %" PRIu64 "\n", stage->setup.options.seed);
}

static void begin_json(JsonWriter *json, const Stage *stage)
{
    jw_open_object(json, NULL);
    jw_unsigned(json, "seed", stage->setup.options.seed);
    jw_open_array(json, "turns");
}

static void add_json_turn(JsonWriter *json, const Stage *stage, Played played)
{
    const parlor_turn *turn = played.turn;
    jw_open_object(json, NULL);
    jw_integer(json, "candidate", turn->candidate);
    jw_string(json, "question", span_of(turn->question));
    jw_string(json, "answer", span_of(turn->answer));
    jw_unsigned(json, "points", turn->points);
    jw_real(json, "score", turn->score);
    if (stage->counts_words) {
        jw_unsigned(json, "content_words", turn->content_words);
        jw_unsigned(json, "taken_up", turn->taken_up);
    }
    if (stage->human[turn->candidate - 1])
        jw_boolean(json, "timed_out", played.timed_out);
    jw_close_object(json);
}

static void end_json(JsonWriter *json, const Stage *stage)
{
    double totals[2];
    int winner = parlor_debate_winner(stage->debate, totals);
    jw_close_array(json);
    jw_open_array(json, "totals");
    jw_real(json, NULL, totals[0]);
    jw_real(json, NULL, totals[1]);
    jw_close_array(json);
    if (winner)
        jw_integer(json, "winner", winner);
    else
        jw_null(json, "winner");
    jw_close_object(json);
    jw_end(json);
}

static void commit(Record *record)
{
    buffer_add(record->out, buffer_span(&record->round));
    record->out->failed |= record->round.failed;
    buffer_clear(&record->round);
}

void record_begin(Record *record, const Stage *stage)
{
    if (!record->out)
        return;
    record->json.out = &record->round;
    if (record->markdown)
        begin_markdown(&record->round, stage);
    else
        begin_json(&record->json, stage);
    commit(record);
}

void record_turn(Record *record, const Stage *stage, Played played)
{
    if (!record->out)
        return;
    if (record->markdown)
        add_markdown_turn(&record->round, stage, played);
    else
        add_json_turn(&record->json, stage, played);
    if (played.turn->candidate == 2)
        commit(record);
}

void record_end(Record *record, const Stage *stage)
{
    if (!record->out)
        return;
    buffer_clear(&record->round);
    if (record->markdown)
        end_markdown(&record->round, stage);
    else
        end_json(&record->json, stage);
    commit(record);
}

void record_free(Record *record)
{
    buffer_free(&record->round);
}
