/* debate import: transcripts into a cast. */
#include "commands.h"

#include "debate/cast.h"
#include "debate/import/roster.h"
#include "debate/words.h"
#include "formats/json_writer.h"
#include "text/escape.h"
#include "text/plural.h"

enum { SENTENCES_TO_SAMPLE = 200 };

/* The speaker's other labels in turn, then empty. `*cursor` starts at 0. */
static Span next_alias(const Roster *roster, size_t speaker, uint32_t *cursor)
{
    const Interner *labels = &roster->transcript.labels;
    uint32_t own = roster->speakers.items[speaker].label;
    while (*cursor < interner_count(labels)) {
        uint32_t label = (*cursor)++;
        if (label != own && roster->fullest[label] == own)
            return interner_get(labels, label);
    }
    return SPAN("");
}

static void add_json_speaker(JsonWriter *json, const Roster *roster, size_t speaker)
{
    jw_open_object(json, NULL);
    jw_string(json, "name", roster_name(roster, speaker));
    jw_open_array(json, "aliases");
    uint32_t cursor = 0;
    for (Span alias; (alias = next_alias(roster, speaker, &cursor)).size > 0;)
        jw_string(json, NULL, alias);
    jw_close_array(json);
    jw_unsigned(json, "words", roster->speakers.items[speaker].words);
    jw_unsigned(json, "turns", roster->speakers.items[speaker].turns);
    jw_close_object(json);
}

static void add_json(Buffer *out, const Roster *roster, const parlor_cast *cast)
{
    JsonWriter json = {.out = out};
    jw_open_object(&json, NULL);
    jw_open_array(&json, "candidates");
    for (int side = 0; side < 2; side++) {
        jw_open_object(&json, NULL);
        jw_integer(&json, "candidate", side + 1);
        jw_string(&json, "name", span_of(parlor_cast_name(cast, side + 1)));
        jw_unsigned(&json, "sentences", phrases_count(&cast->lists[CAST_SENTENCES + side]));
        jw_unsigned(&json, "interjections", phrases_count(&cast->lists[CAST_INTERJECTIONS + side]));
        jw_close_object(&json);
    }
    jw_close_array(&json);
    jw_open_array(&json, "speakers");
    for (size_t i = 0; i < roster->speakers.count; i++)
        add_json_speaker(&json, roster, i);
    jw_close_array(&json);
    jw_close_object(&json);
    jw_end(&json);
}

static void add_speakers(Buffer *out, const Roster *roster)
{
    buffer_add_text(out, "  Words  Turns  Speaker\n");
    for (size_t i = 0; i < roster->speakers.count; i++) {
        Speaker speaker = roster->speakers.items[i];
        buffer_printf(out, "%7zu %6zu  ", speaker.words, speaker.turns);
        buffer_add(out, roster_name(roster, i));
        uint32_t cursor = 0;
        size_t aliases = 0;
        for (Span alias; (alias = next_alias(roster, i, &cursor)).size > 0;)
            buffer_printf(out, "%s%s", aliases++ ? ", " : " (also ", alias.data);
        buffer_add_text(out, aliases ? ")\n" : "\n");
    }
}

static void add_summary(Buffer *out, const parlor_cast *cast, const char *folder, bool others)
{
    buffer_add_char(out, '\n');
    for (int side = 0; side < 2; side++) {
        uint32_t sentences = phrases_count(&cast->lists[CAST_SENTENCES + side]);
        buffer_printf(out, "Candidate %d is %s, with %u sentence%s and %u interjections.\n",
                      side + 1, parlor_cast_name(cast, side + 1), sentences, plural(sentences),
                      phrases_count(&cast->lists[CAST_INTERJECTIONS + side]));
    }
    if (others)
        buffer_add_text(out, "For other candidates, add --speaker NAME and --force.\n");
    const char *quote = strchr(folder, ' ') ? "'" : "";
    buffer_printf(out, "Try: debate --auto --smooth --topical --data %s", quote);
    escape_plain(out, span_of(folder));
    buffer_printf(out, "%s\n", quote);
}

static bool is_latin(int32_t character)
{
    return char_is_letter(character) && character < 0x370;
}

static void warn_of_script(Cli *cli, const parlor_cast *cast, int side)
{
    const Phrases *sentences = &cast->lists[CAST_SENTENCES + side];
    size_t letters = 0;
    size_t latin = 0;
    for (uint32_t i = 0; i < phrases_count(sentences) && i < SENTENCES_TO_SAMPLE; i++) {
        letters += words_count_chars(phrases_get(sentences, i), char_is_letter);
        latin += words_count_chars(phrases_get(sentences, i), is_latin);
    }
    if (latin * 2 < letters)
        cli_notice(cli,
                   "only Latin letters score, so %s's points will come mostly from any English "
                   "prefixes and interjections",
                   parlor_cast_name(cast, side + 1));
}

static parlor_status import(Cli *cli, Roster *roster, parlor_cast **cast)
{
    const char *folder = cli_value(cli, OPTION_OUT);
    if (!folder || !*folder)
        return cli_usage(cli, "import needs --out DIR, the folder for the new cast");
    size_t cursor = 0;
    const char *wanted[2];
    for (size_t side = 0; side < 2; side++)
        wanted[side] = cli_next_value(cli, OPTION_SPEAKER, &cursor);
    if (cli_next_value(cli, OPTION_SPEAKER, &cursor))
        return cli_usage(cli, "a debate has two candidates, so --speaker comes at most twice");
    for (size_t i = 0; i < cli->operand_count; i++)
        TRY(setup_keep_apart(cli, folder, cli->operands[i]));

    TRY(transcript_read_files(&roster->transcript, (const char *const *)cli->operands,
                              cli->operand_count, &cli->observer, &cli->error));
    TRY(roster_choose(roster, wanted, &cli->error));
    TRY(roster_cast(roster, cast, &cli->error));
    for (int side = 0; side < 2; side++)
        warn_of_script(cli, *cast, side);
    /* The report is made first, so that nothing can fail once the cast is saved. */
    if (cli_has(cli, OPTION_JSON)) {
        add_json(&cli->out.text, roster, *cast);
    } else {
        add_speakers(&cli->out.text, roster);
        add_summary(&cli->out.text, *cast, folder, roster->speakers.count > 2 && !wanted[0]);
    }
    TRY(buffer_status(&cli->out.text, &cli->error));
    parlor_status status = parlor_cast_save(*cast, folder, cli_has(cli, OPTION_FORCE), &cli->error);
    if (status != PARLOR_OK)
        buffer_clear(&cli->out.text);
    if (status == PARLOR_ERROR_CONFLICT)
        error_append(&cli->error, "; --force replaces it");
    return status;
}

parlor_status run_import(Cli *cli)
{
    Roster roster = {0};
    parlor_cast *cast = NULL;
    parlor_status status = import(cli, &roster, &cast);
    parlor_cast_free(cast);
    roster_free(&roster);
    return status;
}
