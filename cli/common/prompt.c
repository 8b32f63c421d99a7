#include "common/prompt.h"

#include "base/clock.h"
#include "common/countdown.h"
#include "text/escape.h"
#include "text/lines.h"
#include "text/utf8.h"

#include <errno.h>
#include <histedit.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HISTORY_LINES = 1000 };

struct Prompt {
    Cli *cli;
    PromptOptions options;
    Source source;
    Source timed_source; /* reads `source`, while there is time */
    Lines lines;

    EditLine *editor; /* NULL unless somebody is typing */
    History *history;
    Buffer history_path;
    Buffer label;
    Buffer timed_label;
    Countdown countdown;
};

static Prompt *prompt_of(EditLine *editor)
{
    void *prompt = NULL;
    el_get(editor, EL_CLIENTDATA, &prompt);
    return prompt;
}

static const char *current_label(EditLine *editor)
{
    Prompt *prompt = prompt_of(editor);
    if (!countdown_is_set(&prompt->countdown))
        return buffer_text(&prompt->label);
    buffer_clear(&prompt->timed_label);
    countdown_add_clock(&prompt->countdown, &prompt->timed_label);
    buffer_add(&prompt->timed_label, buffer_span(&prompt->label));
    return buffer_text(&prompt->timed_label);
}

static int read_timed_key(EditLine *editor, wchar_t *key)
{
    return countdown_read_key(&prompt_of(editor)->countdown, key);
}

static unsigned char redraw(EditLine *editor, int key)
{
    (void)editor;
    (void)key;
    return CC_REFRESH;
}

static bool is_watched(const Prompt *prompt)
{
    return prompt->options.interruptible || countdown_is_set(&prompt->countdown);
}

static parlor_status read_timed_bytes(Source *source, char *into, size_t room, size_t *count,
                                      parlor_error *error)
{
    Prompt *prompt = source->context;
    if (is_watched(prompt) && !countdown_wait(&prompt->countdown))
        return error_set(error, PARLOR_ERROR_CANCELLED, "time is up");
    return source_read(&prompt->source, into, room, count, error);
}

static unsigned char take_offers(EditLine *editor, const Offers *offers)
{
    if (interner_count(&offers->best) == 0)
        return CC_ERROR;
    Span common = offers_common_start(offers);
    if (common.size <= offers->matched && interner_count(&offers->best) > 1) {
        offers_list(offers);
        return CC_REDISPLAY;
    }
    Buffer insertion = {0};
    escape_plain(&insertion, common);
    el_deletestr(editor,
                 (int)utf8_length(span_from(offers->typed, offers->typed.size - offers->matched)));
    el_insertstr(editor, buffer_text(&insertion));
    buffer_free(&insertion);
    return CC_REFRESH;
}

static unsigned char complete(EditLine *editor, int key)
{
    (void)key;
    const PromptOptions *options = &prompt_of(editor)->options;
    const LineInfo *line = el_line(editor);
    Offers offers = {{line->buffer, (size_t)(line->cursor - line->buffer)}};
    if (options->complete)
        options->complete(options->context, &offers);
    unsigned char outcome = take_offers(editor, &offers);
    offers_free(&offers);
    return outcome;
}

/* $XDG_STATE_HOME/parlor/NAME.history. Left empty if there is no such place. */
static void choose_history_path(Buffer *path, const char *name)
{
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (state && state[0] == '/')
        buffer_add_text(path, state);
    else if (home && home[0] == '/')
        buffer_printf(path, "%s/.local/state", home);
    else
        return;
    buffer_printf(path, "/parlor/%s.history", name);
    for (size_t i = 1; i < path->size; i++) {
        if (path->data[i] != '/')
            continue;
        path->data[i] = '\0';
        (void)mkdir(path->data, 0700);
        path->data[i] = '/';
    }
}

static bool start_editor(Prompt *prompt)
{
    /* libedit drops what the locale cannot spell, and all text here is UTF-8. */
    if (!setlocale(LC_CTYPE, "") || strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        setlocale(LC_CTYPE, "C.UTF-8");
    prompt->editor = el_init(prompt->cli->program->name, stdin, stderr, stderr);
    prompt->history = history_init();
    if (!prompt->editor || !prompt->history)
        return false;
    HistEvent event;
    history(prompt->history, &event, H_SETSIZE, HISTORY_LINES);
    history(prompt->history, &event, H_SETUNIQUE, 1);
    if (prompt->options.history)
        choose_history_path(&prompt->history_path, prompt->options.history);
    if (prompt->history_path.size)
        history(prompt->history, &event, H_LOAD, buffer_text(&prompt->history_path));
    el_set(prompt->editor, EL_CLIENTDATA, prompt);
    el_set(prompt->editor, EL_EDITOR, "emacs");
    el_set(prompt->editor, EL_SIGNAL, 1);
    el_set(prompt->editor, EL_PROMPT, current_label);
    el_set(prompt->editor, EL_HIST, history, prompt->history);
    el_wset(prompt->editor, EL_ADDFN, L"complete", L"Complete a name", complete);
    el_set(prompt->editor, EL_BIND, "^I", "complete", NULL);
    el_wset(prompt->editor, EL_ADDFN, L"redraw", L"Redraw the countdown", redraw);
    el_set(prompt->editor, EL_BIND, COUNTDOWN_TICK_NAME, "redraw", NULL);
    el_set(prompt->editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(prompt->editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    return !prompt->history_path.failed;
}

parlor_status prompt_open(Cli *cli, PromptOptions options, Prompt **prompt)
{
    Prompt *opened = *prompt = calloc(1, sizeof *opened);
    if (!opened)
        return error_memory(&cli->error);
    opened->cli = cli;
    opened->options = options;
    TRY(source_open(&opened->source, "-", &cli->error));
    opened->timed_source = (Source){
        .name = opened->source.name, .read = read_timed_bytes, .context = opened, .descriptor = -1};
    opened->lines = lines_from(&opened->timed_source, SIZE_MAX, &cli->observer);
    if (isatty(STDIN_FILENO) && isatty(STDERR_FILENO) && !start_editor(opened))
        return error_memory(&cli->error);
    if (options.interruptible) {
        countdown_catch_interrupt();
        prompt_limit_time(opened, 0);
    }
    return PARLOR_OK;
}

bool prompt_is_interactive(const Prompt *prompt)
{
    return prompt->editor != NULL;
}

static void do_nothing(int signal)
{
    (void)signal;
}

/* Ctrl-C drops a line that has been begun, and only on an empty one ends the program. */
static const char *edit_line(Prompt *prompt, int *count)
{
    struct sigaction usual;
    if (is_watched(prompt) ||
        sigaction(SIGINT, &(struct sigaction){.sa_handler = do_nothing}, &usual) != 0)
        return el_gets(prompt->editor, count);
    const char *line;
    bool interrupted;
    for (bool begun = true; begun;) {
        line = el_gets(prompt->editor, count);
        interrupted = !line && *count < 0 && errno == EINTR;
        const LineInfo *typed = el_line(prompt->editor);
        begun = interrupted && typed->lastchar > typed->buffer;
        if (interrupted)
            fputs("^C\n", stderr);
    }
    sigaction(SIGINT, &usual, NULL);
    if (interrupted)
        (void)raise(SIGINT);
    return line;
}

static Span read_typed(Prompt *prompt, const char *label)
{
    buffer_clear(&prompt->label);
    escape_plain(&prompt->label, span_of(label));
    int count;
    const char *line = edit_line(prompt, &count);
    bool ended = !line || count <= 0 || countdown_interrupted();
    if (prompt->countdown.expired && !ended) {
        fputs("Stop typing: the time is up.\n", stderr);
        countdown_discard_typing();
    }
    if (ended) {
        fputc('\n', stderr);
        return (Span){0};
    }
    if (utf8_trim(span_of(line)).size) {
        HistEvent event;
        history(prompt->history, &event, H_ENTER, line);
        /* Saved at once, since Ctrl-C ends the program. */
        if (prompt->history_path.size)
            history(prompt->history, &event, H_SAVE, buffer_text(&prompt->history_path));
    }
    return span_of(line);
}

static parlor_status read_piped(Prompt *prompt, Span *line)
{
    parlor_status status = lines_next(&prompt->lines, line, &prompt->cli->error);
    if (status != PARLOR_ERROR_CANCELLED)
        return status;
    *line = countdown_interrupted() ? (Span){0} : SPAN("");
    return PARLOR_OK;
}

parlor_status prompt_read(Prompt *prompt, const char *label, Span *line)
{
    Cli *cli = prompt->cli;
    cli_erase_progress(cli);
    TRY(output_flush(&cli->out, &cli->error));
    if (prompt->editor)
        *line = read_typed(prompt, label);
    else
        TRY(read_piped(prompt, line));
    if (line->data)
        *line = utf8_trim(*line);
    cli->started = clock_seconds();
    return PARLOR_OK;
}

void prompt_limit_time(Prompt *prompt, double seconds)
{
    prompt->countdown = countdown_from(seconds);
    if (prompt->editor)
        el_set(prompt->editor, EL_GETCFN, is_watched(prompt) ? read_timed_key : EL_BUILTIN_GETCFN);
}

bool prompt_timed_out(const Prompt *prompt)
{
    return prompt->countdown.expired;
}

bool prompt_interrupted(void)
{
    return countdown_interrupted();
}

void prompt_retype(Prompt *prompt, const char *text)
{
    if (!prompt->editor || !*text)
        return;
    el_push(prompt->editor, text);
    el_push(prompt->editor, " ");
}

void prompt_report(Prompt *prompt)
{
    Cli *cli = prompt->cli;
    if (!prompt->editor) {
        if (!cli->error.path[0])
            error_place(&cli->error, prompt->source.name, prompt->lines.number);
        cli->exit_code = CLI_EXIT_ERROR;
    }
    cli_report(cli, &cli->error);
}

void prompt_close(Prompt *prompt)
{
    if (!prompt)
        return;
    if (prompt->editor)
        el_end(prompt->editor);
    if (prompt->history)
        history_end(prompt->history);
    buffer_free(&prompt->history_path);
    buffer_free(&prompt->label);
    buffer_free(&prompt->timed_label);
    lines_free(&prompt->lines);
    source_close(&prompt->source);
    free(prompt);
}
