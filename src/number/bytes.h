/* Numbers and checksums as a recovery record stores them: the same on every processor. */
#ifndef PARLOR_NUMBER_BYTES_H
#define PARLOR_NUMBER_BYTES_H

#include "base/span.h"

#include <endian.h>
#include <stdint.h>

enum { WORD_SIZE = 8 };

static inline void bytes_put_word(char *words, size_t index, uint64_t value)
{
    value = htole64(value);
    memcpy(words + index * WORD_SIZE, &value, WORD_SIZE);
}

static inline uint64_t bytes_word(const char *words, size_t index)
{
    uint64_t value;
    memcpy(&value, words + index * WORD_SIZE, WORD_SIZE);
    return le64toh(value);
}

/* XXH3, 64 bits. */
uint64_t bytes_checksum(Span bytes);

#endif
