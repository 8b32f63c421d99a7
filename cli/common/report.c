#include "common/report.h"

#include "base/clock.h"
#include "common/terminal.h"
#include "text/escape.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static const double quiet_seconds = 1.0;
static const double redraw_seconds = 0.1;

void cli_erase_progress(Cli *cli)
{
    if (cli->progress_shown > 0)
        fputs("\r\033[K", stderr);
    cli->progress_shown = 0;
}

static void add_excerpt(Buffer *text, const parlor_error *error)
{
    Span excerpt = span_of(error->excerpt);
    size_t caret = size_min(error->caret, excerpt.size);
    buffer_add_text(text, "  ");
    size_t start = text->size;
    escape_plain(text, span_slice(excerpt, 0, caret));
    size_t indent = 2 + utf8_width(span_from(buffer_span(text), start));
    escape_plain(text, span_from(excerpt, caret));
    buffer_add_char(text, '\n');
    buffer_add_repeated(text, ' ', indent);
    buffer_add_text(text, "^\n");
}

/* "PROGRAM: PATH:LINE:COLUMN: MESSAGE", which editors can jump to. */
static void add_report(Buffer *text, const Cli *cli, const parlor_error *error)
{
    buffer_printf(text, "%s: ", cli->program->name);
    if (error->path[0]) {
        escape_plain(text, span_of(error->path));
        if (error->line)
            buffer_printf(text, ":%zu", error->line);
        if (error->line && error->column)
            buffer_printf(text, ":%zu", error->column);
        buffer_add_text(text, ": ");
    }
    if (error->code == PARLOR_OK && error->path[0])
        buffer_add_text(text, "warning: ");
    Span message = span_of(error->message);
    do {
        escape_plain(text, span_take_until(&message, '\n'));
        buffer_add_text(text, message.size ? "\n  " : "\n");
    } while (message.size);
    if (error->column) {
        add_excerpt(text, error);
    } else if (error->code == PARLOR_ERROR_ARGUMENT && !error->path[0]) {
        const char *command = cli->command ? cli->command->name : NULL;
        buffer_printf(text, "Try '%s %s%s--help'.\n", cli->program->name, command ? command : "",
                      command ? " " : "");
    }
}

void cli_report(Cli *cli, const parlor_error *error)
{
    cli_erase_progress(cli);
    if (cli->out.descriptor == STDOUT_FILENO && isatty(STDOUT_FILENO))
        (void)output_flush(&cli->out, NULL);
    Buffer text = {0};
    add_report(&text, cli, error);
    if (text.failed)
        fprintf(stderr, "%s: out of memory\n", cli->program->name);
    else
        fputs(buffer_text(&text), stderr);
    buffer_free(&text);
}

void cli_notice(Cli *cli, const char *format, ...)
{
    parlor_error notice = {.code = PARLOR_OK};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice.message, sizeof notice.message, format, arguments);
    va_end(arguments);
    cli_report(cli, &notice);
}

static void show_notice(void *context, const parlor_error *notice)
{
    cli_report(context, notice);
}

static bool show_progress(void *context, const char *stage, uint64_t done, uint64_t total)
{
    Cli *cli = context;
    double now = clock_seconds();
    if (now - cli->started < quiet_seconds || now - cli->progress_shown < redraw_seconds)
        return true;
    char line[256];
    if (total)
        snprintf(line, sizeof line, "%s: %.0f%%", stage, 100.0 * (double)done / (double)total);
    else if (done)
        snprintf(line, sizeof line, "%s: %" PRIu64, stage, done);
    else
        snprintf(line, sizeof line, "%s", stage);
    /* A line that wrapped could not be erased. */
    fprintf(stderr, "\r%.*s\033[K", (int)terminal_width(STDERR_FILENO) - 1, line);
    cli->progress_shown = now;
    return true;
}

parlor_observer report_observer(Cli *cli)
{
    return (parlor_observer){show_notice, terminal_is_capable(STDERR_FILENO) ? show_progress : NULL,
                             cli};
}
