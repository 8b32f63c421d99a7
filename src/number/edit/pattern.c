/* Editing with a regular expression.
 *
 * PCRE2 limits the backtracking from any one position, but a pattern can stay under that limit and
 * still crawl. So a rehearsal also has an allowance of processor time, which passing over text tops
 * up. The run that writes has none: it repeats work that is known to end. */
#include "number/edit/editor.h"

#include "base/clock.h"
#include "text/utf8.h"

enum { MATCHES_BETWEEN_CHECKS = 64, LONGEST_CHARACTER = 4 };

static const double full_allowance_seconds = 5;
static const double seconds_earned_per_byte = 5e-6;
static const double seconds_between_checks = 0.05;

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static parlor_status runaway(Editor *editor, const Window *window, size_t offset)
{
    parlor_status status =
        error_at(editor->error, PARLOR_ERROR_LIMIT, editor->path, 0,
                 "the pattern runs away: it backtracks too much at or soon after this place");
    editor_point(editor, window, offset);
    return status;
}

static parlor_status check_allowance(Editor *editor, const Window *window, size_t offset)
{
    Allowance *allowance = &editor->allowance;
    double now = read_clock(CLOCK_MONOTONIC_COARSE);
    if (now - allowance->checked_at < seconds_between_checks)
        return PARLOR_OK;
    double processor_time = read_clock(CLOCK_THREAD_CPUTIME_ID);
    double seconds = allowance->seconds - (processor_time - allowance->processor_time) +
                     seconds_earned_per_byte * (double)allowance->bytes_passed;
    if (allowance->checked_at == 0 || seconds > full_allowance_seconds)
        seconds = full_allowance_seconds;
    *allowance = (Allowance){seconds, now, processor_time, 0};
    if (!observer_progress(editor->observer, "matching", 0, 0))
        return error_at(editor->error, PARLOR_ERROR_CANCELLED, editor->path, 0, "cancelled");
    return seconds > 0 ? PARLOR_OK : runaway(editor, window, offset);
}

/* Leaves out a last character that may be incomplete, and a CR that a LF may follow. */
static Span settled_text(const Window *window)
{
    Span text = window->text;
    if (window->is_last)
        return text;
    size_t end = text.size;
    while (end > window->at && text.size - end < LONGEST_CHARACTER &&
           utf8_continues(text.data[end - 1]))
        end--;
    if (end > window->at &&
        ((unsigned char)text.data[end - 1] >= 0xC0 || text.data[end - 1] == '\r'))
        text.size = end - 1;
    return text;
}

parlor_status pattern_edit(Editor *editor, Window *window)
{
    RegexCursor cursor = {settled_text(window), window->is_last, window->at, editor->after_match};
    for (RegexStep step = REGEX_NOT_YET; step != REGEX_EXHAUSTED;) {
        size_t from = cursor.at;
        if (editor->is_rehearsal &&
            (step == REGEX_NOT_YET || editor->index % MATCHES_BETWEEN_CHECKS == 0))
            TRY(check_allowance(editor, window, from));
        step = regex_next(editor->search, &cursor);
        editor->allowance.bytes_passed += cursor.at - from;
        if (step == REGEX_MATCH)
            TRY(editor_replace(editor, window, cursor.groups[0], cursor.groups[1],
                               &editor->job->template, cursor.groups));
        else if (step == REGEX_RUNAWAY)
            return runaway(editor, window, from);
        else if (step == REGEX_NO_MEMORY)
            return error_memory(editor->error);
    }
    editor_keep(editor, window, cursor.at);
    editor->after_match = cursor.after_empty;
    return PARLOR_OK;
}
