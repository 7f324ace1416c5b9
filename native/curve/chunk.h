/* As much of a table as one register holds, for a look-up that reads every entry. */
#ifndef AIGIS_CURVE_CHUNK_H
#define AIGIS_CURVE_CHUNK_H

#include "masks.h"

#if defined(__SSE2__) || defined(__ARM_NEON) || defined(__wasm_simd128__)
#ifndef CHUNK_BYTES
#define CHUNK_BYTES 16
#endif
typedef uint32_t chunk __attribute__((vector_size(CHUNK_BYTES), aligned(4), may_alias));

/* Read back from memory, its words are not known to be equal. Otherwise a compiler could compare
 * just one of them, and branch on that. */
static inline chunk spread(uint32_t index) {
  const volatile chunk words = (chunk){0} + index;
  return words;
}

static inline chunk equal_mask(chunk a, chunk b) { return (chunk)(a == b); }
#else
typedef uint32_t chunk;

static inline chunk spread(uint32_t index) { return index; }

/* Needs a and b below 2^31. */
static inline chunk equal_mask(chunk a, chunk b) { return bit_mask(((a ^ b) - 1) >> 31); }
#endif

#endif
