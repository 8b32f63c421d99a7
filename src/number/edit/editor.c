#include "number/edit/editor.h"

#include "number/search/letters.h"
#include "text/utf8.h"

enum { OUTLET_CHUNKS = 4, PREVIEW_CONTEXT = 24, EXCERPT_CONTEXT = 128 };

parlor_status editor_init(Editor *editor, const Job *job, const char *path, OutletDrain *drain,
                          void *context, parlor_error *error)
{
    *editor = (Editor){
        .job = job, .path = path, .error = error, .stamper = stamper_for(job), .place = {1, 1, 0}};
    if (job->regex)
        editor->search = regex_search_new(job->regex);
    bool ready = outlet_init(&editor->out, OUTLET_CHUNKS * job->chunk_size, drain, context);
    return ready && (editor->search || !job->regex) ? PARLOR_OK : error_memory(error);
}

parlor_status editor_expect_second_pass(Editor *editor)
{
    if (!editor->job->regex)
        return PARLOR_OK;
    editor->tape.bytes = malloc(TAPE_CAPACITY);
    editor->groups =
        array_new(2 * (editor->job->template.highest_group + 1), sizeof *editor->groups);
    return editor->tape.bytes && editor->groups ? PARLOR_OK : error_memory(editor->error);
}

void editor_free(Editor *editor)
{
    free(editor->tape.bytes);
    free(editor->groups);
    free(editor->out.data);
    buffer_free(&editor->folded);
    buffer_free(&editor->preview);
    regex_search_free(editor->search);
}

static void move_place(Editor *editor, Span text, size_t offset)
{
    static const Probes line_break = {.count = 1, .bytes = {'\n'}};
    Place *place = &editor->place;
    const char *last_break = memrchr(text.data + place->offset, '\n', offset - place->offset);
    if (last_break) {
        place->line += editor->job->kernel->count(&line_break, text.data, place->offset, offset);
        place->column = 1;
        place->offset = (size_t)(last_break - text.data) + 1;
    }
    size_t characters = 0;
    for (size_t i = place->offset; i < offset; i++)
        characters += !utf8_continues(text.data[i]);
    place->column += characters;
    place->offset = offset;
}

parlor_status editor_edit(Editor *editor, Window *window)
{
    const Job *job = editor->job;
    editor->place.offset = window->at;
    TRY((job->regex ? pattern_edit : job->undo ? undo_edit : literal_edit)(editor, window));
    if (editor->is_rehearsal)
        move_place(editor, window->text, window->at);
    return editor->out.status;
}

static bool is_previewing(const Editor *editor)
{
    return editor->is_rehearsal && editor->options->dry_run && editor->options->on_change;
}

static bool ends_line(char byte)
{
    return byte == '\n' || byte == '\r';
}

static parlor_number_text context_before(Span text, size_t end)
{
    size_t start = end;
    for (int i = 0; i < PREVIEW_CONTEXT && start > 0 && !ends_line(text.data[start - 1]); i++)
        utf8_previous(text, &start);
    return (parlor_number_text){text.data + start, end - start};
}

static parlor_number_text context_after(Span text, size_t start)
{
    size_t end = start;
    for (int i = 0; i < PREVIEW_CONTEXT && end < text.size && !ends_line(text.data[end]); i++)
        utf8_next(text, &end);
    return (parlor_number_text){text.data + start, end - start};
}

static parlor_status preview(Editor *editor, Span text, size_t start, size_t end,
                             const Template *template, const Match *match)
{
    NumberText scratch;
    buffer_clear(&editor->preview);
    for (size_t i = 0; i < template->pieces.count; i++)
        buffer_add(&editor->preview, template_piece(&template->pieces.items[i], match, &scratch));
    TRY(buffer_status(&editor->preview, editor->error));
    move_place(editor, text, start);
    parlor_number_change change = {
        .path = editor->path,
        .line = editor->place.line,
        .column = editor->place.column,
        .old_text = {text.data + start, end - start},
        .new_text = {buffer_span(&editor->preview).data, editor->preview.size},
        .before = context_before(text, start),
        .after = context_after(text, end),
    };
    if (!editor->options->on_change(editor->options->context, &change))
        return error_cancelled(editor->error, editor->path);
    return PARLOR_OK;
}

parlor_status editor_replace(Editor *editor, Window *window, size_t start, size_t end,
                             const Template *template, const size_t *groups)
{
    const Job *job = editor->job;
    if (editor->index >= job->capacity)
        return job_check_capacity(job, editor->index, 1, editor->path, editor->error);
    Match match = {window->text.data, groups, counter_value(job->counter, editor->index++)};
    if (is_previewing(editor))
        TRY(preview(editor, window->text, start, end, template, &match));
    editor_keep(editor, window, start);
    NumberText scratch;
    for (size_t i = 0; i < template->pieces.count; i++)
        outlet_add(&editor->out, template_piece(&template->pieces.items[i], &match, &scratch));
    window->at = end;
    return editor->out.status;
}

parlor_status editor_replace_all(Editor *editor, Window *window, Matches matches)
{
    const Job *job = editor->job;
    TRY(job_check_capacity(job, editor->index, matches.count, editor->path, editor->error));
    while (matches.count > 0) {
        size_t done = is_previewing(editor)
                          ? 0
                          : stamper_apply(&editor->stamper, editor->index, window->text.data,
                                          window->at, matches, &editor->out);
        if (done > 0) {
            editor->index += done;
            window->at = matches_end(matches, done - 1);
        } else {
            size_t ends[] = {matches.starts[0], matches_end(matches, 0)};
            TRY(editor_replace(editor, window, ends[0], ends[1], &job->template, ends));
            done = 1;
        }
        matches = (Matches){matches.starts + done, matches.bases + done, matches.size,
                            matches.count - done};
    }
    return editor->out.status;
}

void editor_keep_characters(Editor *editor, Window *window, size_t end)
{
    Span text = window->text;
    for (int i = 1; i < UTF8_LONGEST && end > 0 && end < text.size; i++)
        end -= utf8_continues(text.data[end]);
    editor_keep(editor, window, end);
}

parlor_status editor_scan(Editor *editor, const Window *window, ScanMode mode, Scanner *scanner)
{
    Span text = window->text;
    if (editor->job->ignore_case) {
        if (!buffer_reserve(&editor->folded, text.size + KERNEL_SLACK))
            return error_memory(editor->error);
        letters_fold(text, editor->folded.data);
        text.data = editor->folded.data;
    }
    scanner_start(scanner, &editor->job->needle, text, window->at, mode);
    return PARLOR_OK;
}

size_t editor_horizon(const Editor *editor, const Window *window, size_t reach)
{
    const Job *job = editor->job;
    Span text = window->text;
    if (window->is_last)
        return text.size;
    /* Whole lines need not wait for more, which keeps `tail -f | drunkensub` prompt. */
    bool spans_lines = memchr(job->key.data, '\n', job->key.size) ||
                       (job->undo && memchr(job->format.data, '\n', job->format.size));
    if (!spans_lines && span_ends_with(text, SPAN("\n")))
        return text.size;
    return text.size - size_min(text.size, reach + UTF8_LONGEST);
}

void editor_point(Editor *editor, const Window *window, size_t offset)
{
    if (!editor->error || !editor->is_rehearsal)
        return;
    size_t start = offset - size_min(offset, EXCERPT_CONTEXT);
    Span around =
        span_slice(window->text, start, size_min(offset + EXCERPT_CONTEXT, window->text.size));
    error_point(editor->error, around, offset - start);
    move_place(editor, window->text, offset);
    editor->error->line = (size_t)editor->place.line;
    editor->error->column = (size_t)editor->place.column;
}
