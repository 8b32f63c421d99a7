/* Editing with a literal key. */
#include "number/edit/editor.h"

#include "number/search/letters.h"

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
    Scanner scanner;
    /* An occurrence that is not a whole word may overlap one that is. */
    TRY(editor_scan(editor, window, job->whole_words ? SCAN_OVERLAPPING : SCAN_DISJOINT, &scanner));
    scanner.end = size_min(scanner.end, horizon);
    while (scanner_next(&scanner)) {
        size_t count = job->whole_words ? keep_whole_words(window, &scanner) : scanner.count;
        TRY(editor_replace_all(editor, window,
                               (Matches){scanner.matches, scanner.matches, job->key.size, count}));
    }
    editor_keep_characters(editor, window, horizon);
    return PARLOR_OK;
}
