/* Editing with a regular expression.
 *
 * PCRE2 limits the backtracking from any one position, but a pattern can stay under that limit and
 * still crawl. So a rehearsal also has an allowance of processor time, which passing over text tops
 * up. The run that writes has none: it repeats work that is known to end.
 *
 * Most of it need not even be repeated, because the rehearsal notes its matches on a tape for as
 * long as there is room. For each window the tape has:
 *
 *     its size
 *     for each match: 1 + the gap before it, its size, and the ends of the groups that are used
 *     0, where the search stopped, and whether that was after an empty match
 */
#include "number/edit/editor.h"

#include "base/clock.h"
#include "number/search/letters.h"

enum { CALLS_BETWEEN_CHECKS = 16, QUEUE_SIZE = 256 };

/* Matches wait here, since replacing many at once is quicker. */
typedef struct {
    Editor *editor;
    Window *window;
    size_t last_end;
    size_t count;
    uint32_t starts[QUEUE_SIZE];
    uint32_t ends[QUEUE_SIZE];
} Queue;

static const double full_allowance_seconds = 5;
static const double seconds_earned_per_byte = 5e-6;
static const double seconds_between_checks = 0.05;

static parlor_status runaway(Editor *editor, const Window *window, size_t offset)
{
    parlor_status status =
        error_at(editor->error, PARLOR_ERROR_LIMIT, editor->path, 0,
                 "the pattern runs away: it backtracks too much at or soon after this place");
    editor_point(editor, window, offset);
    return status;
}

static parlor_status too_deep(Editor *editor, const Window *window, size_t offset)
{
    parlor_status status =
        error_at(editor->error, PARLOR_ERROR_LIMIT, editor->path, 0,
                 "a group repeats too often for the pattern's %d MiB of stack, at or soon after "
                 "this place;\nrepeat a class instead, such as [\\s\\S]*? for (.|\\n)*?",
                 REGEX_LARGEST_STACK >> 20);
    editor_point(editor, window, offset);
    return status;
}

static void warn_unless_utf8(Editor *editor, const RegexCursor *cursor)
{
    if (!editor->is_rehearsal || editor->has_warned || editor->job->bytes || cursor->is_ascii)
        return;
    editor->has_warned = letters_are_broken(cursor->text, cursor->at, cursor->is_last);
    if (editor->has_warned)
        observer_notice(editor->observer, editor->path, 0,
                        "some bytes are not UTF-8, and no part of a pattern matches those; "
                        "--bytes matches them");
}

static parlor_status check_allowance(Editor *editor, const Window *window, size_t offset)
{
    Allowance *allowance = &editor->allowance;
    double now = clock_read(CLOCK_MONOTONIC_COARSE);
    if (now - allowance->checked_at < seconds_between_checks)
        return PARLOR_OK;
    double processor_time = clock_read(CLOCK_THREAD_CPUTIME_ID);
    double seconds = allowance->seconds - (processor_time - allowance->processor_time) +
                     seconds_earned_per_byte * (double)allowance->bytes_passed;
    if (allowance->checked_at == 0 || seconds > full_allowance_seconds)
        seconds = full_allowance_seconds;
    *allowance = (Allowance){seconds, now, processor_time, 0};
    if (!observer_progress(editor->observer, "reading", editor->window_start + offset,
                           editor->text_size))
        return error_cancelled(editor->error, editor->path);
    return seconds > 0 ? PARLOR_OK : runaway(editor, window, offset);
}

static parlor_status empty_queue(Queue *queue)
{
    Matches matches = {queue->starts, queue->ends, 0, queue->count};
    queue->count = 0;
    return editor_replace_all(queue->editor, queue->window, matches);
}

static parlor_status replace(Queue *queue, const size_t *groups)
{
    const Template *template = &queue->editor->job->template;
    queue->last_end = groups[1];
    if (template->highest_group > 0)
        return editor_replace(queue->editor, queue->window, groups[0], groups[1], template, groups);
    queue->starts[queue->count] = (uint32_t)groups[0];
    queue->ends[queue->count] = (uint32_t)groups[1];
    return ++queue->count == QUEUE_SIZE ? empty_queue(queue) : PARLOR_OK;
}

static parlor_status finish(Queue *queue, size_t stop, bool after_empty)
{
    TRY(empty_queue(queue));
    editor_keep(queue->editor, queue->window, stop);
    queue->editor->after_match = after_empty;
    return PARLOR_OK;
}

static size_t group_ends_used(const Editor *editor)
{
    return 2 * (editor->job->template.highest_group + 1);
}

/* A group may be unset or lie before its match; unsigned arithmetic brings either back. */
static void note_match(const Queue *queue, const size_t *groups)
{
    Editor *editor = queue->editor;
    tape_put(&editor->tape, 1 + groups[0] - queue->last_end);
    for (size_t i = 1; i < group_ends_used(editor); i++)
        tape_put(&editor->tape, groups[i] - groups[0]);
}

static parlor_status replay(Queue *queue)
{
    Editor *editor = queue->editor;
    size_t *groups = editor->groups;
    for (size_t gap; (gap = tape_get(&editor->tape)) > 0;) {
        groups[0] = queue->last_end + gap - 1;
        for (size_t i = 1; i < group_ends_used(editor); i++)
            groups[i] = groups[0] + tape_get(&editor->tape);
        TRY(replace(queue, groups));
    }
    size_t stop = tape_get(&editor->tape);
    return finish(queue, stop, tape_get(&editor->tape));
}

static parlor_status search(Queue *queue)
{
    Editor *editor = queue->editor;
    const Window *window = queue->window;
    RegexCursor cursor = regex_start(editor->search, window->text, window->at, window->is_last);
    cursor.after_empty = editor->after_match;
    warn_unless_utf8(editor, &cursor);
    for (size_t calls = 0;; calls++) {
        size_t from = cursor.at;
        RegexStep step = regex_next(editor->search, &cursor);
        editor->allowance.bytes_passed += cursor.at - from;
        if (step == REGEX_RUNAWAY)
            return runaway(editor, window, from);
        if (step == REGEX_TOO_DEEP)
            return too_deep(editor, window, from);
        if (step == REGEX_NO_MEMORY)
            return error_memory(editor->error);
        if (editor->is_rehearsal && (step != REGEX_MATCH || calls % CALLS_BETWEEN_CHECKS == 0))
            TRY(check_allowance(editor, window, from));
        if (step == REGEX_EXHAUSTED)
            return finish(queue, cursor.at, cursor.after_empty);
        if (step == REGEX_MATCH) {
            note_match(queue, cursor.groups);
            TRY(replace(queue, cursor.groups));
        }
    }
}

parlor_status pattern_edit(Editor *editor, Window *window)
{
    Queue queue = {editor, window, window->at};
    Tape *tape = &editor->tape;
    if (!editor->is_rehearsal) {
        if (tape->read < tape->complete && tape_get(tape) == window->text.size)
            return replay(&queue);
        tape->complete = 0;
        return search(&queue);
    }
    tape_put(tape, window->text.size);
    TRY(search(&queue));
    tape_put(tape, 0);
    tape_put(tape, window->at);
    tape_put(tape, editor->after_match);
    if (tape_has_room(tape))
        tape->complete = tape->size;
    return PARLOR_OK;
}
