/* A view of bytes that somebody else owns. It need not end in NUL. */
#ifndef PARLOR_BASE_SPAN_H
#define PARLOR_BASE_SPAN_H

#include "base/ascii.h"

#include <stddef.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t size;
} Span;

#define SPAN(literal) ((Span){"" literal, sizeof(literal) - 1})

/* The two arguments of "%.*s", cut to a length that suits a message. */
#define SPAN_ARG(span) (int)span_cut(span, 200).size, (span).data

static inline Span span_of(const char *text)
{
    return text ? (Span){text, strlen(text)} : SPAN("");
}

static inline Span span_slice(Span span, size_t start, size_t end)
{
    return (Span){span.data + start, end - start};
}

static inline Span span_from(Span span, size_t start)
{
    return span_slice(span, start, span.size);
}

/* Whether `byte` can only be the second or a later byte of a character. */
static inline bool utf8_continues(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* The start of `span`, in at most `size` bytes and without a broken character at the end. */
static inline Span span_cut(Span span, size_t size)
{
    if (span.size <= size)
        return span;
    while (size > 0 && utf8_continues(span.data[size]))
        size--;
    return span_slice(span, 0, size);
}

static inline bool span_equal(Span a, Span b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

/* These ignore ASCII case only: for keywords. Users' names go through text/fold.h. */
static inline bool span_starts_caseless(Span span, Span prefix)
{
    size_t same = 0;
    while (same < prefix.size && same < span.size &&
           ascii_lower(span.data[same]) == ascii_lower(prefix.data[same]))
        same++;
    return same == prefix.size;
}

static inline bool span_is_keyword(Span span, const char *keyword)
{
    return span.size == strlen(keyword) && span_starts_caseless(span, span_of(keyword));
}

static inline bool span_starts_with(Span span, Span prefix)
{
    return span.size >= prefix.size && span_equal(span_slice(span, 0, prefix.size), prefix);
}

static inline bool span_ends_with(Span span, Span suffix)
{
    return span.size >= suffix.size && span_equal(span_from(span, span.size - suffix.size), suffix);
}

/* Takes the text before the first `separator`, or all of it, off the front of `rest`. */
static inline Span span_take_until(Span *rest, char separator)
{
    const char *found = rest->size ? memchr(rest->data, separator, rest->size) : NULL;
    Span taken = {rest->data, found ? (size_t)(found - rest->data) : rest->size};
    *rest = span_from(*rest, taken.size + (found ? 1 : 0));
    return taken;
}

/* Whether `span` is one of the keywords, which have a space between them. */
static inline bool span_is_among(Span span, const char *keywords)
{
    for (Span rest = span_of(keywords); rest.size;) {
        Span keyword = span_take_until(&rest, ' ');
        if (keyword.size == span.size && span_starts_caseless(span, keyword))
            return true;
    }
    return false;
}

#endif
