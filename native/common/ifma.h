/* Eight lanes of 64 bits, and AVX-512's multiplier of 52 bits by 52. Nothing here branches or reads
 * memory by a lane's value, so an order of lanes may be a secret. */
#ifndef AIGIS_IFMA_H
#define AIGIS_IFMA_H

#include <immintrin.h>
#include <stdint.h>

#include "unroll.h"

typedef uint64_t lanes __attribute__((vector_size(64)));

/* These add the low 52 bits of a product, or the high 52. They need a, b < 2^52. */
static ALWAYS_INLINE lanes plus_low(lanes sum, lanes a, lanes b) {
  return (lanes)_mm512_madd52lo_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}
static ALWAYS_INLINE lanes plus_high(lanes sum, lanes a, lanes b) {
  return (lanes)_mm512_madd52hi_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}

static ALWAYS_INLINE lanes in_every_lane(uint64_t value) { return (lanes){0} + value; }

/* Lane i gets lane order[i] of a. */
static ALWAYS_INLINE lanes reorder(lanes a, lanes order) {
  return (lanes)_mm512_permutexvar_epi64((__m512i)order, (__m512i)a);
}

/* Lane i comes from a if bit i of `which` is set, and otherwise from b. */
static ALWAYS_INLINE lanes choose(uint8_t which, lanes a, lanes b) {
  return (lanes)_mm512_mask_mov_epi64((__m512i)b, which, (__m512i)a);
}

#endif
