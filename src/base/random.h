/* Seeded random numbers (xoshiro256**). Integer arithmetic only, so that a seed gives the same
 * stream on every platform. */
#ifndef PARLOR_BASE_RANDOM_H
#define PARLOR_BASE_RANDOM_H

#include "base/hash.h"

typedef struct {
    uint64_t state[4];
} Random;

static inline Random random_from_seed(uint64_t seed)
{
    Random random;
    for (int i = 0; i < 4; i++) {
        seed += UINT64_C(0x9E3779B97F4A7C15);
        random.state[i] = hash_mix(seed);
    }
    return random;
}

static inline uint64_t random_next(Random *random)
{
    uint64_t *state = random->state;
    uint64_t scrambled = state[1] * 5;
    uint64_t shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = state[3] << 45 | state[3] >> 19;
    return (scrambled << 7 | scrambled >> 57) * 9;
}

/* Uniform in 0 to bound - 1, without bias (Lemire's method). `bound` is not 0. */
static inline uint32_t random_below(Random *random, uint32_t bound)
{
    for (;;) {
        uint64_t product = (random_next(random) >> 32) * bound;
        uint32_t low = (uint32_t)product;
        if (low >= bound || low >= (0 - bound) % bound)
            return (uint32_t)(product >> 32);
    }
}

#endif
