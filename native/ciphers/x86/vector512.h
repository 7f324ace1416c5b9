/* What simd/vector.h asks of a platform, in AVX-512: only the part that Kuznyechik uses. */
#include <immintrin.h>

#define ROW_NUMBERS ((vector32){0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3})

#define SETTLE(value) __asm__("" : "+v"(value))

SPECIALISED vector repeat_row(const void *bytes) {
  return (vector)_mm512_broadcast_i32x4(_mm_loadu_si128(bytes));
}

SPECIALISED vector shuffle(vector table, vector indexes) {
  return (vector)_mm512_shuffle_epi8((__m512i)table, (__m512i)indexes);
}

SPECIALISED vector min_bytes(vector a, vector b) {
  return (vector)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

#define interleave_low(bits, a, b) _mm512_unpacklo_epi##bits((__m512i)(a), (__m512i)(b))
#define interleave_high(bits, a, b) _mm512_unpackhi_epi##bits((__m512i)(a), (__m512i)(b))
