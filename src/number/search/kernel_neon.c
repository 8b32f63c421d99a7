/* The kernel for 64-bit ARM. */
#include "number/search/kernel.h"

#if defined(__AARCH64EL__)
#include <arm_neon.h>

#define KERNEL_TARGET

typedef int8_t Vector __attribute__((vector_size(16)));

static inline uint32_t vector_bits(Vector lanes)
{
    const uint8x16_t weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t bits = vandq_u8((uint8x16_t)lanes, weights);
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

#include "number/search/kernel_loops.h"

const Kernel kernel_neon = {"neon", count_passing, locate_passing, expand_matches};
#endif
