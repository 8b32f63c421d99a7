#include "number/edit/encoding.h"

#include "text/utf8.h"

#include <utf8proc.h>

enum {
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_BITS = 10,
    SURROGATE_MASK = (1 << SURROGATE_BITS) - 1,
    FIRST_PAIRED = 0x10000,
    ALPHABETS_END = 0x900, /* a unit below this has a high byte that 8-bit text does not use */
};

Span encoding_mark(Encoding encoding)
{
    static const char *const marks[ENCODING_COUNT] = {"", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"};
    return span_of(marks[encoding]);
}

bool encoding_needs_more(Span head)
{
    return head.size == 0 ||
           (head.size < ENCODING_LONGEST_MARK && strchr("\xEF\xFE\xFF", head.data[0]));
}

parlor_status encoding_choose(const Job *job, Span head, const char *path, Encoding *encoding,
                              parlor_error *error)
{
    *encoding = ENCODING_BYTES;
    if (job->bytes)
        return PARLOR_OK;
    if (span_starts_with(head, SPAN("\xFF\xFE\0\0")) ||
        span_starts_with(head, SPAN("\0\0\xFE\xFF")))
        return error_at(error, PARLOR_ERROR_INPUT, path, 0,
                        "this is UTF-32; convert it to UTF-8, or match its bytes with --bytes");
    for (Encoding marked = ENCODING_UTF8_MARKED; marked < ENCODING_COUNT; marked++) {
        if (span_starts_with(head, encoding_mark(marked)))
            *encoding = marked;
    }
    /* Only a pattern could tell a UTF-8 mark from text, by where ^ matches. */
    if (*encoding == ENCODING_UTF8_MARKED && !job->regex)
        *encoding = ENCODING_BYTES;
    if (encoding_is_utf16(*encoding) && !(utf8_is_valid(job->key) && utf8_is_valid(job->format)))
        return error_at(error, PARLOR_ERROR_INPUT, path, 0,
                        "this is UTF-16, so the key and the template must be UTF-8; "
                        "to match its bytes, use --bytes");
    return PARLOR_OK;
}

static int32_t unit_at(Encoding encoding, Span units, size_t at)
{
    const unsigned char *bytes = (const unsigned char *)units.data + at;
    return encoding == ENCODING_UTF16_BIG ? bytes[0] << 8 | bytes[1] : bytes[1] << 8 | bytes[0];
}

/* Mostly letters of the alphabets, some ASCII, and none of the control codes of binary data. */
static bool looks_like(Encoding encoding, Span head)
{
    size_t count = size_min(head.size, ENCODING_SAMPLE) / 2;
    size_t alphabetic = 0;
    size_t ascii = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t unit = unit_at(encoding, head, 2 * i);
        if (unit < ' ' && (unit < '\t' || unit > '\r'))
            return false;
        alphabetic += unit < ALPHABETS_END;
        ascii += unit < 0x80;
    }
    return ascii >= 2 && 4 * alphabetic >= 3 * count;
}

void encoding_warn_if_unmarked(const Job *job, Span head, const char *path,
                               const parlor_observer *observer)
{
    for (Encoding encoding = ENCODING_UTF16_LITTLE; encoding_is_utf16(encoding); encoding++) {
        if (job->bytes || span_starts_with(head, encoding_mark(encoding)))
            return;
    }
    if (looks_like(ENCODING_UTF16_LITTLE, head) || looks_like(ENCODING_UTF16_BIG, head))
        observer_notice(observer, path, 0,
                        "this looks like UTF-16 without a byte-order mark, but is matched as bytes;"
                        "\nconvert it first, or give --bytes if that is what you want");
}

size_t utf16_decode(Encoding encoding, Span units, bool is_last, char *out)
{
    size_t size = 0;
    for (size_t at = 0; at + 2 <= units.size; at += 2) {
        int32_t character = unit_at(encoding, units, at);
        if (character < 0x80) {
            out[size++] = (char)character;
            continue;
        }
        if ((character & ~SURROGATE_MASK) == HIGH_SURROGATE) {
            bool ends_text = at + 4 > units.size;
            if (ends_text && !is_last)
                break;
            int32_t low = ends_text ? 0 : unit_at(encoding, units, at + 2);
            if ((low & ~SURROGATE_MASK) == LOW_SURROGATE) {
                character = FIRST_PAIRED + ((character & SURROGATE_MASK) << SURROGATE_BITS) +
                            (low & SURROGATE_MASK);
                at += 2;
            }
        }
        size += (size_t)utf8proc_encode_char(character, (uint8_t *)out + size);
    }
    return size;
}

size_t utf16_size(Span text)
{
    size_t units = 0;
    for (size_t i = 0; i < text.size; i++)
        units += (size_t)!utf8_continues(text.data[i]) + ((unsigned char)text.data[i] >= 0xF0);
    return 2 * units;
}

static char *put_unit(Encoding encoding, uint32_t unit, char *out)
{
    bool big = encoding == ENCODING_UTF16_BIG;
    out[big] = (char)(unit & 0xFF);
    out[!big] = (char)(unit >> 8);
    return out + 2;
}

size_t utf16_encode(Utf16Encoder *encoder, Encoding encoding, Span text, char *out)
{
    char *end = out;
    uint32_t character = encoder->character;
    int missing = encoder->missing_bytes;
    for (size_t i = 0; i < text.size; i++) {
        uint32_t byte = (unsigned char)text.data[i];
        if (missing > 0) {
            character = character << 6 | (byte & 0x3F);
            missing--;
        } else {
            missing = (byte >= 0xC0) + (byte >= 0xE0) + (byte >= 0xF0);
            character = missing ? byte & (0x3FU >> missing) : byte;
        }
        if (missing > 0)
            continue;
        if (character >= FIRST_PAIRED) {
            uint32_t high = (character - FIRST_PAIRED) >> SURROGATE_BITS;
            end = put_unit(encoding, HIGH_SURROGATE + high, end);
            character = LOW_SURROGATE + (character & SURROGATE_MASK);
        }
        end = put_unit(encoding, character, end);
    }
    *encoder = (Utf16Encoder){character, missing};
    return (size_t)(end - out);
}
