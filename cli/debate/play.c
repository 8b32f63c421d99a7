/* The debate itself. Questions come from the keyboard or the moderator; answers from the cast or
 * from a person. End of input or Ctrl-C, at either kind of prompt, ends the debate. */
#include "base/path.h"
#include "common/prompt.h"
#include "debate/cast.h"
#include "debate/score.h"
#include "debate/words.h"
#include "record.h"
#include "screen.h"

#include <signal.h>
#include <unistd.h>

enum { USUAL_MIN_LETTERS = 60, MOST_MIN_LETTERS = 10000, LETTERS_PER_WORD = 4 };

static const double shortest_timer = 0.1;
static const double longest_timer = 86400;

typedef struct {
    Cli *cli;
    Stage stage;
    double timer;
    size_t min_letters;

    Prompt *prompt; /* NULL if nothing is read */
    bool ended;     /* the input has run out */
    Buffer label;
    Buffer question;
    Buffer answer;

    Screen screen;
    Output side_screen; /* standard error, for somebody typing while JSON is the result */
    Buffer held_json;   /* waits for the end, if prompts or warnings could break into it */
    Output transcript;
    Record records[2];
} Play;

static parlor_status read_options(Play *play)
{
    Cli *cli = play->cli;
    Stage *stage = &play->stage;
    size_t cursor = 0;
    for (const char *value; (value = cli_next_value(cli, OPTION_HUMAN, &cursor)) != NULL;) {
        if (strcmp(value, "1") != 0 && strcmp(value, "2") != 0)
            return cli_usage(cli, "--human takes 1 or 2, not '%s'", value);
        stage->human[value[0] - '1'] = true;
    }
    bool human = cli_has(cli, OPTION_HUMAN);
    if (!human && (cli_has(cli, OPTION_TIMER) || cli_has(cli, OPTION_MIN_LETTERS)))
        return cli_usage(cli, "--timer and --min-letters go only with --human");
    if (human && span_equal(span_of(cli_value(cli, OPTION_QUESTIONS)), SPAN("-")))
        return cli_usage(cli, "standard input cannot give both the questions and the answers");
    if (span_equal(span_of(cli_value(cli, OPTION_TRANSCRIPT)), SPAN("-")))
        return cli_usage(cli, "--transcript takes the name of a file");
    if (path_has_extension(cli_value(cli, OPTION_TRANSCRIPT), "doc docx odt rtf pdf html json csv"))
        return cli_usage(cli, "--transcript writes Markdown, so end the name in .md or .txt");
    int64_t min_letters = USUAL_MIN_LETTERS;
    TRY(cli_integer(cli, OPTION_MIN_LETTERS, 1, MOST_MIN_LETTERS, &min_letters));
    TRY(cli_real(cli, OPTION_TIMER, shortest_timer, longest_timer, &play->timer));
    play->min_letters = (size_t)min_letters;
    stage->moderated = human || cli_has(cli, OPTION_AUTO) || cli_has(cli, OPTION_QUESTIONS);
    stage->counts_words = stage->moderated || cli_has(cli, OPTION_TOPICAL);
    return setup_read(cli, &stage->setup);
}

static bool somebody_types(const Play *play)
{
    return play->prompt && prompt_is_interactive(play->prompt);
}

static parlor_status open_outputs(Play *play)
{
    Cli *cli = play->cli;
    bool json = cli_has(cli, OPTION_JSON);
    play->side_screen = (Output){.name = "standard error", .descriptor = STDERR_FILENO};
    bool aside = somebody_types(play);
    play->screen = screen_on(!json ? &cli->out : aside ? &play->side_screen : NULL);
    bool held = aside || (play->prompt && isatty(cli->out.descriptor));
    if (json)
        play->records[0].out = held ? &play->held_json : &cli->out.text;

    const char *path = cli_value(cli, OPTION_TRANSCRIPT);
    if (!path)
        return PARLOR_OK;
    TRY(output_spare_input(path, cli_value(cli, OPTION_QUESTIONS), &cli->error));
    TRY(output_spare_input(path, "/dev/stdin", &cli->error));
    TRY(setup_keep_apart(cli, cli_value(cli, OPTION_DATA), path));
    play->records[1] = (Record){.out = &play->transcript.text, .markdown = true};
    return output_open(&play->transcript, path, &cli->error);
}

static parlor_status open_stage(Play *play)
{
    Cli *cli = play->cli;
    Stage *stage = &play->stage;
    TRY(read_options(play));
    TRY(parlor_debate_new(stage->setup.cast, &stage->setup.options, &cli->observer, &stage->debate,
                          &cli->error));
    for (int side = 0; side < 2; side++)
        stage->names[side] = parlor_cast_name(stage->setup.cast, side + 1);
    if (!stage->moderated || cli_has(cli, OPTION_HUMAN))
        TRY(prompt_open(cli, (PromptOptions){.interruptible = true}, &play->prompt));
    return open_outputs(play);
}

static void introduce(Play *play)
{
    const Stage *stage = &play->stage;
    screen_note(&play->screen, "%s against %s. The lowest total wins.", stage->names[0],
                stage->names[1]);
    for (size_t side = 0; side < 2; side++) {
        if (stage->human[side])
            screen_note(&play->screen,
                        "You answer for %s, on one line of at least %zu letters (about %zu words).",
                        stage->names[side], play->min_letters,
                        (play->min_letters + LETTERS_PER_WORD - 1) / LETTERS_PER_WORD);
    }
}

/* Reads into `text`, or sets play->ended. */
static parlor_status read_line(Play *play, const char *what, const char *whom, Buffer *text)
{
    parlor_error *error = &play->cli->error;
    buffer_clear(&play->label);
    buffer_printf(&play->label, "%s for %s: ", what, whom);
    TRY(buffer_status(&play->label, error));
    TRY(screen_drain(&play->screen, error));
    Span line;
    TRY(prompt_read(play->prompt, buffer_text(&play->label), &line));
    play->ended = !line.data;
    buffer_clear(text);
    buffer_add(text, line.data ? line : SPAN(""));
    return buffer_status(text, error);
}

/* Leaves the coming turn's question in play->question. */
static parlor_status ask(Play *play, size_t side)
{
    Stage *stage = &play->stage;
    bool fair = stage->setup.options.fair;
    if (fair && side == 1)
        return PARLOR_OK;
    const char *whom = fair ? "both" : stage->names[side];
    buffer_clear(&play->question);
    if (stage->moderated)
        buffer_add_text(&play->question, parlor_debate_question(stage->debate));
    TRY(buffer_status(&play->question, &play->cli->error));
    while (play->question.size == 0 && !play->ended)
        TRY(read_line(play, "Question", whom, &play->question));
    if (play->ended)
        return PARLOR_OK;
    bool just_typed = !stage->moderated && somebody_types(play);
    if (side == 0 && !just_typed)
        screen_round(&play->screen, stage);
    if (!just_typed || !play->screen.on_terminal)
        screen_note(&play->screen, "Question for %s: %s", whom, buffer_text(&play->question));
    return PARLOR_OK;
}

/* Letters without a value would win for nothing, unless the opponent speaks in them too. */
static size_t count_letters(const Play *play, size_t side)
{
    Span sample = phrases_get(&play->stage.setup.cast->lists[CAST_SENTENCES + !side], 0);
    bool scored =
        2 * words_count_chars(sample, score_counts) >= words_count_chars(sample, char_is_letter);
    return words_count_chars(buffer_span(&play->answer), scored ? score_counts : char_is_letter);
}

/* Leaves `*answer` NULL if the time or the input runs out first. */
static parlor_status hear_person(Play *play, size_t side, const char **answer)
{
    /* Whoever sees the prompt must see the question, wherever the result is going. */
    if (somebody_types(play) && !play->screen.on_terminal)
        cli_notice(play->cli, "%s", buffer_text(&play->question));
    prompt_limit_time(play->prompt, play->timer);
    for (;;) {
        TRY(read_line(play, "Answer", play->stage.names[side], &play->answer));
        size_t letters = count_letters(play, side);
        if (letters >= play->min_letters)
            *answer = buffer_text(&play->answer);
        if (*answer || play->ended || prompt_timed_out(play->prompt))
            return PARLOR_OK;
        cli_notice(play->cli, "too short: an answer needs at least %zu letters, and that has %zu",
                   play->min_letters, letters);
        prompt_retype(play->prompt, buffer_text(&play->answer));
    }
}

static parlor_status play_turn(Play *play, size_t side)
{
    Stage *stage = &play->stage;
    const char *answer = NULL;
    TRY(ask(play, side));
    if (stage->human[side])
        TRY(hear_person(play, side, &answer));
    if (play->ended)
        return PARLOR_OK;
    Played played = {.timed_out = stage->human[side] && !answer};
    TRY(parlor_debate_turn(stage->debate, buffer_text(&play->question), answer, &played.turn,
                           &play->cli->error));
    screen_turn(&play->screen, stage, played);
    for (size_t i = 0; i < COUNT_OF(play->records); i++)
        record_turn(&play->records[i], stage, played);
    return PARLOR_OK;
}

static parlor_status play_round(Play *play)
{
    Cli *cli = play->cli;
    /* A piped round is announced only once it has a question; see ask(). */
    if (!play->stage.moderated && somebody_types(play))
        screen_round(&play->screen, &play->stage);
    TRY(play_turn(play, 0));
    if (play->ended)
        return PARLOR_OK;
    TRY(play_turn(play, 1));
    if (play->ended)
        screen_note(&play->screen, "This round was not finished, so it does not count.");
    else
        play->stage.rounds_played++;
    TRY(screen_drain(&play->screen, &cli->error));
    TRY(output_drain(&cli->out, &cli->error));
    return output_drain(&play->transcript, &cli->error);
}

static parlor_status play_debate(Play *play)
{
    Stage *stage = &play->stage;
    TRY(open_stage(play));
    introduce(play);
    for (size_t i = 0; i < COUNT_OF(play->records); i++)
        record_begin(&play->records[i], stage);
    while (stage->rounds_played < stage->setup.rounds && !play->ended && !prompt_interrupted())
        TRY(play_round(play));
    screen_result(&play->screen, stage);
    for (size_t i = 0; i < COUNT_OF(play->records); i++)
        record_end(&play->records[i], stage);
    TRY(screen_drain(&play->screen, &play->cli->error));
    buffer_add(&play->cli->out.text, buffer_span(&play->held_json));
    return buffer_status(&play->held_json, &play->cli->error);
}

/* A debate without a round is not worth the file that it would replace. */
static parlor_status close_transcript(Play *play, parlor_status status)
{
    Cli *cli = play->cli;
    if (status != PARLOR_OK || play->stage.rounds_played > 0 || !cli_has(cli, OPTION_TRANSCRIPT))
        return output_close(&play->transcript, status, &cli->error);
    (void)output_close(&play->transcript, PARLOR_ERROR_CANCELLED, &cli->error);
    cli_notice(cli, "no round was finished, so %s is not written",
               cli_value(cli, OPTION_TRANSCRIPT));
    return PARLOR_OK;
}

parlor_status run_play(Cli *cli)
{
    Play play = {.cli = cli};
    parlor_status status = close_transcript(&play, play_debate(&play));
    if (prompt_interrupted())
        cli->exit_code = 128 + SIGINT;
    for (size_t i = 0; i < COUNT_OF(play.records); i++)
        record_free(&play.records[i]);
    screen_free(&play.screen);
    buffer_free(&play.side_screen.text);
    buffer_free(&play.held_json);
    buffer_free(&play.label);
    buffer_free(&play.question);
    buffer_free(&play.answer);
    prompt_close(play.prompt);
    parlor_debate_free(play.stage.debate);
    parlor_cast_free(play.stage.setup.cast);
    return status;
}
