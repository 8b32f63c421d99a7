/* The lengths of the gaps are counted up like an odometer, word by word. */
#include "family/rules/pattern.h"

#include "base/array.h"

static bool is_break(Span text, size_t at)
{
    return at == text.size || text.data[at] == ' ' || text.data[at] == '\'' ||
           span_starts_with(span_from(text, at), SPAN("’"));
}

/* The length of text at `at` that a character of a pattern stands for; 0 if it does not fit. */
static size_t fit_letter(Span text, size_t at, char letter)
{
    size_t end = at;
    while (letter == ' ' && end < text.size && text.data[end] == ' ')
        end++;
    if (letter == '\'' && span_starts_with(span_from(text, at), SPAN("’")))
        return SPAN("’").size;
    return end > at ? end - at : at < text.size && ascii_lower(text.data[at]) == letter;
}

/* Lays the pattern over the text with the present lengths, giving each untried gap one word.
 * Stores how many gaps were placed before it went wrong. */
static bool lay(Match *match, size_t *placed)
{
    static const char marks[] = "XYR";
    size_t at = 0;
    *placed = 0;
    for (size_t i = 0; i < match->pattern.size; i++) {
        const char *gap = strchr(marks, match->pattern.data[i]);
        size_t length = gap ? size_max(match->lengths[*placed], 1)
                            : fit_letter(match->text, at, match->pattern.data[i]);
        if (length == 0 || at + length > match->text.size)
            return false;
        if (gap) {
            while (i + 1 == match->pattern.size ? at + length < match->text.size
                                                : !is_break(match->text, at + length))
                length++;
            match->lengths[(*placed)++] = length;
            match->gaps[gap - marks] = span_slice(match->text, at, at + length);
        }
        at += length;
    }
    return at == match->text.size;
}

bool pattern_next(Match *match)
{
    for (size_t placed = match->gap_count;;) {
        if (placed > 0) {
            match->lengths[placed - 1]++;
            for (size_t later = placed; later < GAPS; later++)
                match->lengths[later] = 0;
        }
        if (lay(match, &placed)) {
            match->gap_count = placed;
            return true;
        }
        if (placed == 0)
            return false;
    }
}
