#include "debate/import/stamps.h"

#include "base/array.h"
#include "debate/words.h"

static size_t past_digits(Span text, size_t at)
{
    while (at < text.size && char_is_digit(text.data[at]))
        at++;
    return at;
}

static bool field_follows(Span text, size_t at, const char32_t *separators)
{
    return char_is_in(char_at(text, at), separators) && char_is_digit(char_at(text, at + 1));
}

/* Where the time that starts at `start` ends; `start` if there is none. */
static size_t past_time(Span text, size_t start)
{
    size_t at = past_digits(text, start);
    if (at == start || at - start > 3 || !field_follows(text, at, U":"))
        return start;
    while (field_follows(text, at, U":"))
        at = past_digits(text, at + 1);
    if (field_follows(text, at, U".,;"))
        at = past_digits(text, at + 1);
    if (at + 3 <= text.size && text.data[at] == ' ' &&
        words_listed(span_slice(text, at + 1, at + 3), " am pm ") &&
        !char_is_letter(char_at(text, at + 3)))
        at += 3;
    return at;
}

static size_t past_range(Span text, size_t start)
{
    size_t first = past_time(text, start);
    if (first == start)
        return start;
    size_t second = text.size - words_skip(span_from(text, first), U" -–>,").size;
    size_t end = past_time(text, second);
    return end > second ? end : first;
}

/* Past a date such as "12/25/20, ", "2020-12-25 " or a chat's "Today at ", if one is at `start`. */
static size_t past_date(Span text, size_t start)
{
    static const char *const days[] = {"Today at ", "Yesterday at "};
    for (size_t i = 0; i < COUNT_OF(days); i++) {
        if (span_starts_with(span_from(text, start), span_of(days[i])))
            return start + strlen(days[i]);
    }
    size_t at = past_digits(text, start);
    for (int field = 0; field < 2; field++) {
        if (at == start || !field_follows(text, at, U"/-."))
            return start;
        at = past_digits(text, at + 1);
    }
    at += char_at(text, at) == ',';
    return char_at(text, at) == ' ' ? at + 1 : start;
}

size_t stamp_size(Span text)
{
    bool bracketed = char_is_in(char_at(text, 0), U"([");
    size_t start = past_date(text, bracketed);
    size_t end = past_range(text, start);
    if (end == start)
        return 0;
    if (bracketed)
        return char_is_in(char_at(text, end), U")]") ? end + 1 : 0;
    return char_is_alphanumeric(char_at(text, end)) ? 0 : end;
}

bool stamp_is_certain(Span text)
{
    Span stamp = span_slice(text, 0, stamp_size(text));
    if (stamp.size == 0 || char_is_in(stamp.data[0], U"(["))
        return stamp.size > 0;
    Span first = span_slice(stamp, 0, past_time(stamp, past_date(stamp, 0)));
    span_take_until(&first, ':');
    return memchr(first.data, ':', first.size) != NULL;
}

Span stamp_skip(Span text)
{
    size_t size = stamp_size(text);
    /* Somebody may well say "Today at 10:15 we vote". */
    if (size == 0 || (ascii_is_letter(text.data[0]) && size < text.size))
        return text;
    return words_skip(span_from(text, size), U" -–—|:");
}

bool stamp_is_cue_timing(Span line)
{
    line = utf8_trim(line);
    size_t first = past_time(line, 0);
    size_t end = past_range(line, 0);
    Span between = words_skip(span_from(line, first), U" ");
    return end > first && (span_starts_with(between, SPAN("-->")) ||
                           (end == line.size && span_starts_with(between, SPAN(","))));
}
