/* Editing with a literal key.
 *
 * Formatting a number costs more than finding its match. So a short replacement is written out
 * once as a stamp, and the kernel reuses it for as long as only the last two digits change. */
#include "number/edit/editor.h"

#include "number/search/letters.h"

typedef struct {
    Stamp stamp;
    uint64_t uses; /* for how many more matches the stamp is right */
    Scanner scanner;
} Literal;

/* Returns how many matches the stamp will serve: none, if the replacement is too long for one. */
static uint64_t cut_stamp(Stamp *stamp, const Job *job, uint64_t index)
{
    const Template *template = &job->template;
    Match match = {job->key.data, (size_t[]){0, job->key.size}, counter_value(job->counter, index)};
    size_t counter_end = 0;
    *stamp = (Stamp){.key_size = job->key.size};
    for (size_t i = 0; i < template->pieces.count; i++) {
        NumberText scratch;
        Span piece = template_piece(&template->pieces.items[i], &match, &scratch);
        if (piece.size > STAMP_ROOM - stamp->size)
            return 0;
        memcpy(stamp->text + stamp->size, piece.data, piece.size);
        stamp->size += piece.size;
        if (template->pieces.items[i].kind == PIECE_COUNTER)
            counter_end = stamp->size;
    }
    stamp->digits_at = stamp->size;
    if (job->counter.step == 0)
        return UINT64_MAX;
    uint64_t uses = template->counter_count == 1 ? counter_same_hundred(job->counter, index) : 1;
    if (uses > 1) {
        stamp->digits_at = counter_end - 2;
        stamp->digits = (int)(counter_magnitude(match.number) % 100);
        stamp->step = (int)(match.number < 0 ? -job->counter.step : job->counter.step);
    }
    return uses;
}

/* Stamps as many of the matches as it can in one go, and returns how many that was. */
static size_t stamp_some(Editor *editor, Window *window, Literal *literal, const uint32_t *matches,
                         size_t count)
{
    const Job *job = editor->job;
    Outlet *out = &editor->out;
    if (literal->uses == 0)
        literal->uses = cut_stamp(&literal->stamp, job, editor->index);
    count = literal->uses < count ? (size_t)literal->uses : count;
    if (count == 0)
        return 0;
    size_t room = matches[count - 1] - window->at + count * literal->stamp.size;
    if (room > out->capacity - out->size)
        outlet_flush(out);
    if (room > out->capacity) {
        literal->uses = 0;
        return 0;
    }
    char *end = job->needle.kernel->expand(&literal->stamp, window->text.data, window->at, matches,
                                           count, out->data + out->size);
    out->size = (size_t)(end - out->data);
    window->at = matches[count - 1] + job->key.size;
    editor->index += count;
    literal->uses -= count;
    return count;
}

static parlor_status replace_batch(Editor *editor, Window *window, Literal *literal, size_t count)
{
    const Job *job = editor->job;
    const uint32_t *matches = literal->scanner.matches;
    TRY(job_check_capacity(job, editor->index, count, editor->path, editor->error));
    bool may_stamp = !editor_previews(editor) && !(job->ignore_case && job->template.group_count);
    for (size_t i = 0; i < count;) {
        size_t stamped =
            may_stamp ? stamp_some(editor, window, literal, matches + i, count - i) : 0;
        i += stamped;
        if (stamped == 0) {
            size_t ends[] = {matches[i], matches[i] + job->key.size};
            TRY(editor_replace(editor, window, ends[0], ends[1], &job->template, ends));
            may_stamp = false;
            i++;
        }
    }
    return editor->out.status;
}

/* Keeps the matches that stand alone and do not overlap, and returns how many there are. */
static size_t keep_whole_words(const Window *window, Scanner *scanner)
{
    size_t earliest = window->at;
    size_t kept = 0;
    for (size_t i = 0; i < scanner->count; i++) {
        uint32_t start = scanner->matches[i];
        size_t end = start + scanner->needle->key.size;
        if (start >= earliest && !letters_word_before(window->text, start) &&
            !letters_word_after(window->text, end)) {
            scanner->matches[kept++] = start;
            earliest = end;
        }
    }
    return kept;
}

parlor_status literal_edit(Editor *editor, Window *window)
{
    const Job *job = editor->job;
    size_t horizon = editor_horizon(editor, window, job->key.size);
    Literal literal;
    Scanner *scanner = &literal.scanner;
    literal.uses = 0;
    /* An occurrence that is not a whole word may overlap one that is. */
    TRY(editor_scan(editor, window, job->whole_words ? SCAN_OVERLAPPING : SCAN_DISJOINT, scanner));
    scanner->end = size_min(scanner->end, horizon);
    while (scanner_next(scanner)) {
        size_t count = job->whole_words ? keep_whole_words(window, scanner) : scanner->count;
        TRY(replace_batch(editor, window, &literal, count));
    }
    editor_keep_characters(editor, window, horizon);
    return PARLOR_OK;
}
