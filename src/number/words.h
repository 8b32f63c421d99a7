/* Numbers as a recovery record stores them: 64 bits, the low byte first. */
#ifndef PARLOR_NUMBER_WORDS_H
#define PARLOR_NUMBER_WORDS_H

#include <endian.h>
#include <stdint.h>
#include <string.h>

enum { WORD_SIZE = 8 };

static inline void words_put(char *words, size_t index, uint64_t value)
{
    value = htole64(value);
    memcpy(words + index * WORD_SIZE, &value, WORD_SIZE);
}

static inline uint64_t words_get(const char *words, size_t index)
{
    uint64_t value;
    memcpy(&value, words + index * WORD_SIZE, WORD_SIZE);
    return le64toh(value);
}

#endif
