/* Byte-order marks, and the round trip through UTF-8 by which UTF-16 is edited.
 * The trip loses nothing: a surrogate without its partner travels as three bytes of its own. */
#ifndef PARLOR_NUMBER_ENCODING_H
#define PARLOR_NUMBER_ENCODING_H

#include "number/job.h"

enum { ENCODING_LONGEST_MARK = 4, ENCODING_SAMPLE = 256 };

/* Recovery records store these values. */
typedef enum {
    ENCODING_BYTES,
    ENCODING_UTF8_MARKED,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
    ENCODING_COUNT
} Encoding;

/* How `job` is to read a text that starts with `head`. */
parlor_status encoding_choose(const Job *job, Span head, const char *path, Encoding *encoding,
                              parlor_error *error);

/* Whether more bytes could change that choice. */
bool encoding_needs_more(Span head);

/* Warns if the first ENCODING_SAMPLE bytes look like UTF-16 that has no mark. */
void encoding_warn_if_unmarked(const Job *job, Span head, const char *path,
                               const parlor_observer *observer);

Span encoding_mark(Encoding encoding);

static inline bool encoding_is_utf16(Encoding encoding)
{
    return encoding == ENCODING_UTF16_LITTLE || encoding == ENCODING_UTF16_BIG;
}

/* Returns the size of the UTF-8, for which `out` has three bytes for every two. An odd last byte is
 * left out, and unless `is_last` so is a surrogate whose partner may follow. */
size_t utf16_decode(Encoding encoding, Span units, bool is_last, char *out);

/* How many bytes of UTF-16 a decoded text came from. */
size_t utf16_size(Span text);

/* Remembers a character that is split between two calls. */
typedef struct {
    uint32_t character;
    int missing_bytes;
} Utf16Encoder;

/* Returns the size of the UTF-16, for which `out` has 2 * text.size + 2 bytes. */
size_t utf16_encode(Utf16Encoder *encoder, Encoding encoding, Span text, char *out);

#endif
