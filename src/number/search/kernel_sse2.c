/* The kernel for any x86-64 processor. */
#include "number/search/kernel.h"

#if defined(__x86_64__)
#include <emmintrin.h>

#define KERNEL_TARGET

typedef int8_t Vector __attribute__((vector_size(16)));

static inline uint32_t vector_bits(Vector lanes)
{
    return (uint32_t)_mm_movemask_epi8((__m128i)lanes);
}

#include "number/search/kernel_loops.h"

const Kernel kernel_sse2 = {"sse2", count_passing, locate_passing, expand_matches};
#endif
