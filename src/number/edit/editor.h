/* Applies a job to one window of text after another, and sends the result to an outlet.
 *
 * An editor goes as far into a window as it can without knowing what follows. Its result does not
 * depend on where the windows are cut. There are three ways to find matches (literal.c, pattern.c
 * and undo.c), and each hands them back to be replaced. */
#ifndef PARLOR_NUMBER_EDITOR_H
#define PARLOR_NUMBER_EDITOR_H

#include "number/edit/stamper.h"
#include "number/edit/tape.h"

typedef struct {
    Span text;    /* KERNEL_SLACK bytes follow it */
    size_t at;    /* what comes before has been edited, and is there as context */
    bool is_last; /* no text follows */
} Window;

typedef struct {
    uint64_t line;
    uint64_t column;
    size_t offset; /* in the present window */
} Place;

/* How much more processor time a pattern may use; see pattern.c. */
typedef struct {
    double seconds;
    double checked_at;
    double processor_time;
    uint64_t bytes_passed;
} Allowance;

typedef struct {
    const Job *job;
    const char *path;
    parlor_error *error;
    Outlet out;
    Stamper stamper;

    uint64_t index;   /* of the counter's next value */
    bool after_match; /* a match ended at `at`; for a pattern, an empty one */

    /* Set while nothing is at stake, so that the work may be refused, previewed or cancelled. */
    bool is_rehearsal;
    const parlor_number_options *options;
    const parlor_observer *observer;
    uint64_t window_start; /* these two are for progress */
    uint64_t text_size;
    Place place;
    Allowance allowance;
    bool has_warned; /* of bytes that are not UTF-8 */

    Buffer folded;
    Buffer preview;
    RegexSearch *search;
    Tape tape;
    size_t *groups; /* read back from the tape */
} Editor;

/* editor_free() is safe whether or not this succeeds. */
parlor_status editor_init(Editor *editor, const Job *job, const char *path, OutletDrain *drain,
                          void *context, parlor_error *error);
void editor_free(Editor *editor);

/* Says that a second pass will follow the rehearsal, over the same windows. */
parlor_status editor_expect_second_pass(Editor *editor);

/* Moves window->at on, to the end if it is the last window. */
parlor_status editor_edit(Editor *editor, Window *window);

/* For the three ways of finding matches. */

parlor_status literal_edit(Editor *editor, Window *window);
parlor_status pattern_edit(Editor *editor, Window *window);
parlor_status undo_edit(Editor *editor, Window *window);

/* Passes on the text up to `end` as it is. */
static inline void editor_keep(Editor *editor, Window *window, size_t end)
{
    if (end > window->at) {
        outlet_add(&editor->out, span_slice(window->text, window->at, end));
        window->at = end;
    }
}

/* The same, but stops short rather than split a character. */
void editor_keep_characters(Editor *editor, Window *window, size_t end);

/* Replaces the text from `start` to `end` with `template`, and counts a match. */
parlor_status editor_replace(Editor *editor, Window *window, size_t start, size_t end,
                             const Template *template, const size_t *groups);

/* Replaces matches with the job's template, which uses no group but {0}. */
parlor_status editor_replace_all(Editor *editor, Window *window, Matches matches);

/* Starts `scanner` on the window, in one letter case if the job ignores it. */
parlor_status editor_scan(Editor *editor, const Window *window, ScanMode mode, Scanner *scanner);

/* Before where a match can be judged, if that takes `reach` bytes from its start. */
size_t editor_horizon(const Editor *editor, const Window *window, size_t reach);

/* Adds the line, the column and an excerpt to editor->error. */
void editor_point(Editor *editor, const Window *window, size_t offset);

#endif
