/* The kernel for any other processor, a machine word at a time. */
#include "number/search/kernel.h"

#define KERNEL_TARGET

typedef int8_t Vector __attribute__((vector_size(8)));

static inline uint32_t vector_bits(Vector lanes)
{
    /* Each lane keeps a different bit, and the product sums the lanes in its top byte. */
    const Vector weights = {1, 2, 4, 8, 16, 32, 64, INT8_MIN};
    return (uint32_t)((uint64_t)(lanes & weights) * UINT64_C(0x0101010101010101) >> 56);
}

#include "number/search/kernel_loops.h"

const Kernel kernel_portable = {"portable", count_passing, locate_passing, expand_matches};
