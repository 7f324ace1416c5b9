/* The vector operations of native/simd in 512 bits. A vector is four groups of eight coefficients,
 * and no shuffle crosses between them. ../../avx2/vec.h says what each operation does. */
#ifndef AIGIS_VEC_H
#define AIGIS_VEC_H

#include <immintrin.h>

#include "../../common/secret.h"
#include "../../common/unroll.h"

enum { VEC_LANES = 32 };
typedef int16_t vec __attribute__((vector_size(64)));
typedef uint16_t vec_u16 __attribute__((vector_size(64)));
typedef uint32_t vec_u32 __attribute__((vector_size(64)));
typedef uint64_t vec_u64 __attribute__((vector_size(64)));

#define ON_VECTORS(operation, a, b) _mm512_##operation((__m512i)(a), (__m512i)(b))

static inline vec vec_splat(int x) { return (vec)_mm512_set1_epi16((int16_t)opaque((uint32_t)x)); }

static inline vec vec_load(const void *in) { return (vec)_mm512_loadu_si512(in); }
static inline void vec_store(void *out, vec a) { _mm512_storeu_si512(out, (__m512i)a); }
static inline vec vec_widen(const void *in) {
  return (vec)_mm512_cvtepu8_epi16(_mm256_loadu_si256(in));
}

static ALWAYS_INLINE vec vec_of_rows(const void *a, const void *b, const void *c, const void *d) {
  __m512i rows = _mm512_castsi128_si512(_mm_loadu_si128(a));
  rows = _mm512_inserti32x4(rows, _mm_loadu_si128(b), 1);
  rows = _mm512_inserti32x4(rows, _mm_loadu_si128(c), 2);
  return (vec)_mm512_inserti32x4(rows, _mm_loadu_si128(d), 3);
}

static ALWAYS_INLINE void vec_to_rows(void *a, void *b, void *c, void *d, vec rows) {
  _mm_storeu_si128(a, _mm512_castsi512_si128((__m512i)rows));
  _mm_storeu_si128(b, _mm512_extracti32x4_epi32((__m512i)rows, 1));
  _mm_storeu_si128(c, _mm512_extracti32x4_epi32((__m512i)rows, 2));
  _mm_storeu_si128(d, _mm512_extracti32x4_epi32((__m512i)rows, 3));
}

static ALWAYS_INLINE vec vec_gather(const void *in, size_t stride) {
  const uint8_t *at = in;
  return vec_of_rows(at, at + stride, at + 2 * stride, at + 3 * stride);
}

static ALWAYS_INLINE void vec_scatter(void *out, size_t stride, vec a) {
  uint8_t *at = out;
  vec_to_rows(at, at + stride, at + 2 * stride, at + 3 * stride, a);
}

static inline vec vec_shuffle(vec a, vec indices) {
  return (vec)ON_VECTORS(shuffle_epi8, a, indices);
}

static inline vec vec_zip_low(vec a, vec b) { return (vec)ON_VECTORS(unpacklo_epi16, a, b); }
static inline vec vec_zip_high(vec a, vec b) { return (vec)ON_VECTORS(unpackhi_epi16, a, b); }

static inline vec_u64 vec_zip_low64(vec_u64 a, vec_u64 b) {
  return (vec_u64)ON_VECTORS(unpacklo_epi64, a, b);
}
static inline vec_u64 vec_zip_high64(vec_u64 a, vec_u64 b) {
  return (vec_u64)ON_VECTORS(unpackhi_epi64, a, b);
}

static inline vec vec_multiply_round(vec a, vec b) { return (vec)ON_VECTORS(mulhrs_epi16, a, b); }
static inline vec vec_multiply_high(vec a, vec b) { return (vec)ON_VECTORS(mulhi_epi16, a, b); }
static inline vec_u32 vec_multiply_pairs(vec a, vec b) {
  return (vec_u32)ON_VECTORS(madd_epi16, a, b);
}

static inline vec vec_nibble_ones(vec a) {
  return vec_shuffle((vec)_mm512_set4_epi32(0x04030302, 0x03020201, 0x03020201, 0x02010100), a);
}

static inline uint32_t vec_any(vec mask) { return _mm512_movepi16_mask((__m512i)mask); }

#endif
