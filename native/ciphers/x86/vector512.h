/* What simd/vector.h asks of a platform, in AVX-512. */
#include <immintrin.h>

#define ROW_NUMBERS ((vector32){0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3})
/* As a shuffle of bytes, because the tests' SIMDe has none of words. */
#define TURN_WORDS(words, n)                                                                       \
  ((vector32)shuffle((vector)(words), (repeat_row(BYTE_ORDERS[0]) + 4 * (n)) & 15))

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

/* Compilers make one instruction of this. */
SPECIALISED vector32 rotate_word(vector32 words, int bits) {
  return words << bits | words >> (32 - bits);
}

/* Transposes four vectors of four rows. */
SPECIALISED void gather_blocks(vector blocks[4], const vector32 rows[4]) {
  __m512i even[2], odd[2];
  UNROLLED for (int i = 0; i < 2; i++) {
    even[i] = _mm512_shuffle_i32x4((__m512i)rows[2 * i], (__m512i)rows[2 * i + 1], 0x88);
    odd[i] = _mm512_shuffle_i32x4((__m512i)rows[2 * i], (__m512i)rows[2 * i + 1], 0xdd);
  }
  blocks[0] = (vector)_mm512_shuffle_i32x4(even[0], even[1], 0x88);
  blocks[1] = (vector)_mm512_shuffle_i32x4(odd[0], odd[1], 0x88);
  blocks[2] = (vector)_mm512_shuffle_i32x4(even[0], even[1], 0xdd);
  blocks[3] = (vector)_mm512_shuffle_i32x4(odd[0], odd[1], 0xdd);
}

/* vector.h describes the rest. */
SPECIALISED void store_row(void *bytes, __m128i row) { _mm_storeu_si128(bytes, row); }
SPECIALISED __m128i first_row(vector rows) { return _mm512_castsi512_si128((__m512i)rows); }

SPECIALISED vector add_rows(vector rows) {
  rows ^= (vector)_mm512_shuffle_i32x4((__m512i)rows, (__m512i)rows, 0x4e);
  rows ^= (vector)_mm512_shuffle_i32x4((__m512i)rows, (__m512i)rows, 0xb1);
  return rows & (vector)(ROW_NUMBERS == 0);
}

#define aes_rows(x, key) ((vector)_mm512_aesenc_epi128((__m512i)(x), (__m512i)(key)))
#define aes_last_rows(x, key) ((vector)_mm512_aesenclast_epi128((__m512i)(x), (__m512i)(key)))
#define CLMUL_ROWS(a, b, halves)                                                                   \
  ((vector)_mm512_clmulepi64_epi128((__m512i)(a), (__m512i)(b), halves))
