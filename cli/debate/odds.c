/* debate odds: each side's chance, from many simulated debates. */
#include "commands.h"

#include "formats/json_writer.h"
#include "text/plural.h"
#include "text/utf8.h"

#include <inttypes.h>

enum { USUAL_GAMES = 10000, MOST_GAMES = 1000000000 };

static void add_json(Buffer *out, const Setup *setup, uint64_t games, const parlor_odds *odds)
{
    JsonWriter json = {.out = out};
    jw_open_object(&json, NULL);
    jw_unsigned(&json, "seed", setup->options.seed);
    jw_unsigned(&json, "games", games);
    jw_unsigned(&json, "rounds", setup->rounds);
    jw_open_array(&json, "candidates");
    for (int side = 0; side < 2; side++) {
        jw_open_object(&json, NULL);
        jw_integer(&json, "candidate", side + 1);
        jw_string(&json, "name", span_of(parlor_cast_name(setup->cast, side + 1)));
        jw_unsigned(&json, "wins", odds->wins[side]);
        jw_real(&json, "chance", (double)odds->wins[side] / (double)games);
        jw_real(&json, "low", odds->low[side]);
        jw_real(&json, "high", odds->high[side]);
        jw_close_object(&json);
    }
    jw_close_array(&json);
    jw_unsigned(&json, "ties", odds->ties);
    jw_close_object(&json);
    jw_end(&json);
}

static void add_row_start(Buffer *out, const char *name, size_t width, double chance)
{
    buffer_add_text(out, name);
    buffer_add_repeated(out, ' ', width - utf8_width(span_of(name)));
    buffer_printf(out, "  %5.1f%%", 100 * chance);
}

static void add_table(Buffer *out, const Setup *setup, uint64_t games, const parlor_odds *odds)
{
    const char *names[] = {parlor_cast_name(setup->cast, 1), parlor_cast_name(setup->cast, 2)};
    size_t width = strlen("Winner");
    for (size_t side = 0; side < 2; side++)
        width = size_max(width, utf8_width(span_of(names[side])));
    buffer_printf(out, "%-*s  Chance  95%% confidence interval\n", (int)width, "Winner");
    for (size_t side = 0; side < 2; side++) {
        add_row_start(out, names[side], width, (double)odds->wins[side] / (double)games);
        buffer_printf(out, "  %.1f%% to %.1f%%\n", 100 * odds->low[side], 100 * odds->high[side]);
    }
    add_row_start(out, "A tie", width, (double)odds->ties / (double)games);
    buffer_printf(out, "\n\nFrom %" PRIu64 " debate%s of %zu round%s. Seed: %" PRIu64 "\n", games,
                  plural(games), setup->rounds, plural(setup->rounds), setup->options.seed);
}

parlor_status run_odds(Cli *cli)
{
    int64_t games = USUAL_GAMES;
    TRY(cli_integer(cli, OPTION_GAMES, 1, MOST_GAMES, &games));
    Setup setup;
    parlor_odds odds;
    parlor_status status = setup_read(cli, &setup);
    if (status == PARLOR_OK)
        status = parlor_debate_odds(setup.cast, &setup.options, setup.rounds, (uint64_t)games,
                                    &cli->observer, &odds, &cli->error);
    if (status == PARLOR_OK && cli_has(cli, OPTION_JSON))
        add_json(&cli->out.text, &setup, (uint64_t)games, &odds);
    else if (status == PARLOR_OK)
        add_table(&cli->out.text, &setup, (uint64_t)games, &odds);
    parlor_cast_free(setup.cast);
    return status;
}
