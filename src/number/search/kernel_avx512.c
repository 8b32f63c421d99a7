/* The kernel for x86-64 processors with VBMI2, since 2019. Earlier ones with AVX-512 slow their
 * clock for it, and are better off with AVX2. */
#include "number/search/kernel.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define KERNEL_TARGET __attribute__((target("avx512bw,avx512vbmi2,bmi,popcnt")))

typedef int8_t Vector __attribute__((vector_size(64)));

KERNEL_TARGET static inline uint64_t vector_bits(Vector lanes)
{
    return _mm512_movepi8_mask((__m512i)lanes);
}

#define KERNEL_LISTS_BITS
KERNEL_TARGET static inline void list_bits(uint64_t mask, uint32_t base, uint32_t *list)
{
    enum { AT_ONCE = 16 };
    const __m512i lanes = _mm512_set_epi64(
        0x3F3E3D3C3B3A3938, 0x3736353433323130, 0x2F2E2D2C2B2A2928, 0x2726252423222120,
        0x1F1E1D1C1B1A1918, 0x1716151413121110, 0x0F0E0D0C0B0A0908, 0x0706050403020100);
    __m512i packed = _mm512_maskz_compress_epi8(mask, lanes);
    int left = __builtin_popcountll(mask);
    do {
        __m512i offsets = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(packed));
        _mm512_storeu_si512(list, _mm512_add_epi32(offsets, _mm512_set1_epi32((int)base)));
        packed = _mm512_alignr_epi32(packed, packed, AT_ONCE / 4);
        list += AT_ONCE;
    } while ((left -= AT_ONCE) > 0);
}

#include "number/search/kernel_loops.h"

const Kernel kernel_avx512 = {"avx512", count_passing, locate_passing, expand_matches};
#endif
