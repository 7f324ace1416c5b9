#ifndef AIGIS_CIPHERS_CLMUL_H
#define AIGIS_CIPHERS_CLMUL_H

#include "../simd/vector.h"

/* The carry-less product of half i of `a` and half j of `b`. */
SPECIALISED __m128i clmul(__m128i a, int i, __m128i b, int j) {
  if (j == 0) return i == 0 ? _mm_clmulepi64_si128(a, b, 0x00) : _mm_clmulepi64_si128(a, b, 0x01);
  return i == 0 ? _mm_clmulepi64_si128(a, b, 0x10) : _mm_clmulepi64_si128(a, b, 0x11);
}

#endif
