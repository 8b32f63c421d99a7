#include "text/suggest.h"

#include "base/array.h"

enum { LONGEST_NAME = 100 };

static bool same_letter(char a, char b)
{
    return ascii_lower(a) == ascii_lower(b);
}

/* Edits are insertions, deletions, substitutions and swaps of neighbours. */
static size_t edit_distance(Span a, Span b)
{
    size_t rows[3][LONGEST_NAME + 1];
    for (size_t j = 0; j <= b.size; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a.size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b.size; j++) {
            size_t substituted = above[j - 1] + !same_letter(a.data[i - 1], b.data[j - 1]);
            row[j] = size_min(substituted, size_min(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a.data[i - 1], b.data[j - 2]) &&
                same_letter(a.data[i - 2], b.data[j - 1]))
                row[j] = size_min(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return rows[a.size % 3][b.size];
}

Suggestion suggest_for(Span typed)
{
    return (Suggestion){typed, SPAN(""), size_max(1, (typed.size + 1) / 3) + 1};
}

bool suggest_consider(Suggestion *suggestion, Span name)
{
    Span typed = suggestion->typed;
    size_t longer = size_max(typed.size, name.size);
    if (longer > LONGEST_NAME)
        return false;
    size_t distance = longer - size_min(typed.size, name.size);
    if (typed.size >= 3 && name.size > typed.size && span_starts_caseless(name, typed))
        distance = 1; /* an abbreviation is as good as one slip */
    else if (distance < suggestion->distance)
        distance = edit_distance(typed, name);
    if (distance >= suggestion->distance || distance >= longer)
        return false;
    suggestion->best = name;
    suggestion->distance = distance;
    return true;
}

void suggest_append(const Suggestion *suggestion, parlor_error *error)
{
    if (suggestion->best.size)
        error_append(error, "; did you mean '%.*s'?", SPAN_ARG(suggestion->best));
}
