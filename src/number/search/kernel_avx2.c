/* The kernel for x86-64 processors since 2013. */
#include "number/search/kernel.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define KERNEL_TARGET __attribute__((target("avx2,bmi,popcnt")))

typedef int8_t Vector __attribute__((vector_size(32)));

KERNEL_TARGET static inline uint32_t vector_bits(Vector lanes)
{
    return (uint32_t)_mm256_movemask_epi8((__m256i)lanes);
}

#include "number/search/kernel_loops.h"

const Kernel kernel_avx2 = {"avx2", count_passing, locate_passing, expand_matches};
#endif
