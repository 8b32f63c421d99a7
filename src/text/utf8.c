#include "text/utf8.h"

#include "base/array.h"

#include <utf8proc.h>

int32_t utf8_next_multibyte(Span text, size_t *at)
{
    int32_t character;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text.data + *at,
                                             (utf8proc_ssize_t)(text.size - *at), &character);
    *at += size > 0 ? (size_t)size : 1;
    return size > 0 ? character : UTF8_INVALID;
}

int32_t utf8_previous(Span text, size_t *at)
{
    size_t start = *at - 1;
    while (start > 0 && *at - start < UTF8_LONGEST && utf8_continues(text.data[start]))
        start--;
    size_t end = start;
    int32_t character = utf8_next(text, &end);
    bool whole = end == *at;
    *at = whole ? start : *at - 1;
    return whole ? character : UTF8_INVALID;
}

void utf8_add(Buffer *out, int32_t character)
{
    uint8_t bytes[UTF8_LONGEST];
    if (!utf8proc_codepoint_valid(character))
        character = UTF8_REPLACEMENT;
    buffer_add(out, (Span){(const char *)bytes, (size_t)utf8proc_encode_char(character, bytes)});
}

bool utf8_is_ascii(Span text)
{
    /* Separate lanes, so that no step waits for the one before. */
    uint64_t lanes[8] = {0};
    size_t at = 0;
    for (; at + sizeof lanes <= text.size; at += sizeof lanes) {
        for (size_t i = 0; i < COUNT_OF(lanes); i++) {
            uint64_t word;
            memcpy(&word, text.data + at + i * sizeof word, sizeof word);
            lanes[i] |= word;
        }
    }
    uint64_t seen = 0;
    for (size_t i = 0; i < COUNT_OF(lanes); i++)
        seen |= lanes[i];
    for (; at < text.size; at++)
        seen |= (unsigned char)text.data[at];
    return (seen & UINT64_C(0x8080808080808080)) == 0;
}

bool utf8_is_valid(Span text)
{
    for (size_t at = 0; at < text.size;) {
        if (utf8_next(text, &at) == UTF8_INVALID)
            return false;
    }
    return true;
}

size_t utf8_length(Span text)
{
    size_t length = 0;
    for (size_t at = 0; at < text.size; length++)
        utf8_next(text, &at);
    return length;
}

size_t utf8_width(Span text)
{
    size_t width = 0;
    for (size_t at = 0; at < text.size;) {
        int32_t character = utf8_next(text, &at);
        width += character < 0x80 ? 1 : (size_t)utf8proc_charwidth(character);
    }
    return width;
}

bool utf8_is_space(int32_t character)
{
    if (character < 0x80)
        return character == ' ' || (character >= '\t' && character <= '\r');
    utf8proc_category_t category = utf8proc_category(character);
    return (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP) ||
           character == 0x85 || character == 0x200B || character == 0xFEFF;
}

Span utf8_trim(Span text)
{
    size_t start = 0;
    size_t end = text.size;
    for (size_t at = start; start < end && utf8_is_space(utf8_next(text, &at));)
        start = at;
    for (size_t at = end; start < end && utf8_is_space(utf8_previous(text, &at));)
        end = at;
    return span_slice(text, start, end);
}
