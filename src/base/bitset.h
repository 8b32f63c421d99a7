/* Sets of small numbers, as arrays of words that the caller owns. Unused high bits stay zero. */
#ifndef PARLOR_BASE_BITSET_H
#define PARLOR_BASE_BITSET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BITSET_END SIZE_MAX

#define BITSET_FOR_EACH(member, set, words)                                                        \
    for (size_t member = bitset_next(set, words, 0); (member) != BITSET_END;                       \
         (member) = bitset_next(set, words, (member) + 1))

static inline size_t bitset_words(size_t bits)
{
    return (bits + 63) / 64;
}

static inline bool bitset_has(const uint64_t *set, size_t member)
{
    return (set[member / 64] >> (member % 64)) & 1;
}

static inline void bitset_add(uint64_t *set, size_t member)
{
    set[member / 64] |= UINT64_C(1) << (member % 64);
}

static inline void bitset_remove(uint64_t *set, size_t member)
{
    set[member / 64] &= ~(UINT64_C(1) << (member % 64));
}

/* Makes the set hold exactly 0 to bits - 1. */
static inline void bitset_fill(uint64_t *set, size_t bits)
{
    for (size_t i = 0; i < bits / 64; i++)
        set[i] = UINT64_MAX;
    if (bits % 64)
        set[bits / 64] = (UINT64_C(1) << (bits % 64)) - 1;
}

/* The least member that is at least `from`, or BITSET_END. */
static inline size_t bitset_next(const uint64_t *set, size_t words, size_t from)
{
    uint64_t wanted = UINT64_MAX << (from % 64);
    for (size_t i = from / 64; i < words; i++, wanted = UINT64_MAX) {
        if (set[i] & wanted)
            return i * 64 + (size_t)__builtin_ctzll(set[i] & wanted);
    }
    return BITSET_END;
}

#endif
