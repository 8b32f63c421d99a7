/* A quick hash for tables in memory. It depends on byte order, so never store or show it. */
#ifndef PARLOR_BASE_HASH_H
#define PARLOR_BASE_HASH_H

#include "base/span.h"

#include <stdint.h>

/* The SplitMix64 finaliser: every input bit reaches every output bit. */
static inline uint64_t hash_mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94D049BB133111EB);
    return value ^ (value >> 31);
}

static inline uint64_t hash_bytes(Span bytes)
{
    uint64_t hash = bytes.size * UINT64_C(0x9E3779B97F4A7C15);
    uint64_t word;
    size_t at = 0;
    for (; at + sizeof word <= bytes.size; at += sizeof word) {
        memcpy(&word, bytes.data + at, sizeof word);
        hash = hash_mix(hash ^ word);
    }
    for (word = 0; at < bytes.size; at++)
        word = word << 8 | (unsigned char)bytes.data[at];
    return hash_mix(hash ^ word);
}

#endif
