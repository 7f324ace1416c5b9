/* The vector operations of native/simd in AVX2. A vector is two halves of eight coefficients, and
 * no shuffle crosses between them. */
#ifndef AIGIS_VEC_H
#define AIGIS_VEC_H

#include <immintrin.h>

#include "../common/secret.h"
#include "../simd/generated/kept_order.h"

enum { VEC_LANES = 16 };
typedef int16_t vec __attribute__((vector_size(32)));
typedef uint16_t vec_u16 __attribute__((vector_size(32)));
typedef uint32_t vec_u32 __attribute__((vector_size(32)));
typedef uint64_t vec_u64 __attribute__((vector_size(32)));

/* Opaque, or gcc would turn one multiplication by q into four shifts and additions. */
static inline vec vec_splat(int x) { return (vec)_mm256_set1_epi16((int16_t)opaque((uint32_t)x)); }

static inline vec vec_load(const void *in) { return (vec)_mm256_loadu_si256(in); }
static inline void vec_store(void *out, vec a) { _mm256_storeu_si256(out, (__m256i)a); }

/* One byte for each lane. */
static inline vec vec_widen(const void *in) {
  return (vec)_mm256_cvtepu8_epi16(_mm_loadu_si128(in));
}

/* Sixteen bytes for each half, `stride` bytes apart. The upper half is stored last. */
static inline vec vec_gather(const void *in, size_t stride) {
  return (vec)_mm256_loadu2_m128i((const void *)((const uint8_t *)in + stride), in);
}
static inline void vec_scatter(void *out, size_t stride, vec a) {
  _mm_storeu_si128(out, _mm256_castsi256_si128((__m256i)a));
  _mm_storeu_si128((void *)((uint8_t *)out + stride), _mm256_extracti128_si256((__m256i)a, 1));
}

/* Picks bytes within each half. An index of 128 or more gives zero. */
static inline vec vec_shuffle(vec a, vec indices) {
  return (vec)_mm256_shuffle_epi8((__m256i)a, (__m256i)indices);
}

/* Interleaves the first, or the last, four coefficients of each half. */
static inline vec vec_zip_low(vec a, vec b) {
  return (vec)_mm256_unpacklo_epi16((__m256i)a, (__m256i)b);
}
static inline vec vec_zip_high(vec a, vec b) {
  return (vec)_mm256_unpackhi_epi16((__m256i)a, (__m256i)b);
}

/* The same for 64-bit words. */
static inline vec_u64 vec_zip_low64(vec_u64 a, vec_u64 b) {
  return (vec_u64)_mm256_unpacklo_epi64((__m256i)a, (__m256i)b);
}
static inline vec_u64 vec_zip_high64(vec_u64 a, vec_u64 b) {
  return (vec_u64)_mm256_unpackhi_epi64((__m256i)a, (__m256i)b);
}

/* a b / 2^15, rounded to nearest. */
static inline vec vec_multiply_round(vec a, vec b) {
  return (vec)_mm256_mulhrs_epi16((__m256i)a, (__m256i)b);
}

/* a b / 2^16, rounded down. */
static inline vec vec_multiply_high(vec a, vec b) {
  return (vec)_mm256_mulhi_epi16((__m256i)a, (__m256i)b);
}

/* a[2i] b[2i] + a[2i + 1] b[2i + 1], in 32 bits. */
static inline vec_u32 vec_multiply_pairs(vec a, vec b) {
  return (vec_u32)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

/* The ones in each byte, which must be below 16. The table is a register, so no address depends on
 * `a`. */
static inline vec vec_nibble_ones(vec a) {
  const __m128i ones = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
  return vec_shuffle((vec)_mm256_broadcastsi128_si256(ones), a);
}

/* Nonzero if any lane of a comparison is true. */
static inline uint32_t vec_any(vec mask) { return (uint32_t)_mm256_movemask_epi8((__m256i)mask); }

/* Stores the lanes where `mask` is true end to end, and returns how many. It may write a whole
 * vector. For public data only. */
static inline size_t vec_keep(int16_t *out, vec a, vec mask) {
  const uint32_t bits = vec_any((vec)_mm256_packs_epi16((__m256i)mask, _mm256_setzero_si256()));
  const uint32_t low = bits & 0xff, high = bits >> 16;
  const vec order =
      (vec)_mm256_loadu2_m128i((const void *)KEPT_ORDER[high], (const void *)KEPT_ORDER[low]);
  vec_scatter(out, sizeof *out * (size_t)_mm_popcnt_u32(low), vec_shuffle(a, order));
  return (size_t)_mm_popcnt_u32(bits);
}

#endif
