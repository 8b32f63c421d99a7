/* Stepping through UTF-8, and measuring it. Malformed bytes are tolerated everywhere. */
#ifndef PARLOR_TEXT_UTF8_H
#define PARLOR_TEXT_UTF8_H

#include "base/buffer.h"

/* What utf8_next() gives for a byte that starts no valid character. */
enum { UTF8_INVALID = -1, UTF8_REPLACEMENT = 0xFFFD };

enum { UTF8_LONGEST = 4 /* bytes in a character */ };

int32_t utf8_next_multibyte(Span text, size_t *at);

/* The character at `*at`, which must be inside `text`; moves `*at` past it. */
static inline int32_t utf8_next(Span text, size_t *at)
{
    unsigned char first = (unsigned char)text.data[*at];
    if (first >= 0x80)
        return utf8_next_multibyte(text, at);
    ++*at;
    return first;
}

/* The character that ends at `*at`, which must be above 0; moves `*at` to its start. */
int32_t utf8_previous(Span text, size_t *at);

/* UTF8_INVALID is added as the replacement character. */
void utf8_add(Buffer *out, int32_t character);

bool utf8_is_ascii(Span text);
bool utf8_is_valid(Span text);

/* In characters. */
size_t utf8_length(Span text);

/* In columns of a terminal. */
size_t utf8_width(Span text);

/* Any white space, the non-breaking and zero-width kinds too. */
bool utf8_is_space(int32_t character);

/* Without white space at either end. */
Span utf8_trim(Span text);

#endif
