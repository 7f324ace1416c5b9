/* What simd/vector.h asks of a platform, in AVX2. */
#include <immintrin.h>

#define ROW_NUMBERS ((vector32){0, 0, 0, 0, 1, 1, 1, 1})
#define TURN_WORDS(words, n)                                                                       \
  ((vector32)_mm256_shuffle_epi32((__m256i)(words), 0xe4e4 >> 2 * (n) & 0xff))

#define SETTLE(value) __asm__("" : "+x"(value))

SPECIALISED vector repeat_row(const void *bytes) {
  return (vector)_mm256_broadcastsi128_si256(_mm_loadu_si128(bytes));
}

SPECIALISED vector shuffle(vector table, vector indexes) {
  return (vector)_mm256_shuffle_epi8((__m256i)table, (__m256i)indexes);
}

SPECIALISED vector min_bytes(vector a, vector b) {
  return (vector)_mm256_min_epu8((__m256i)a, (__m256i)b);
}

#define interleave_low(bits, a, b) _mm256_unpacklo_epi##bits((__m256i)(a), (__m256i)(b))
#define interleave_high(bits, a, b) _mm256_unpackhi_epi##bits((__m256i)(a), (__m256i)(b))

/* By whole bytes, one shuffle does the work of two shifts and an OR. */
SPECIALISED vector32 rotate_word(vector32 words, int bits) {
  if (bits % 8 == 0)
    return (vector32)shuffle((vector)words, repeat_row(ROTATE_BYTES[4 - bits / 8]));
  return words << bits | words >> (32 - bits);
}

SPECIALISED void gather_blocks(vector blocks[4], const vector32 rows[4]) {
  UNROLLED for (int i = 0; i < 2; i++) {
    const __m256i a = (__m256i)rows[2 * i], b = (__m256i)rows[2 * i + 1];
    blocks[i] = (vector)_mm256_permute2x128_si256(a, b, 0x20);
    blocks[2 + i] = (vector)_mm256_permute2x128_si256(a, b, 0x31);
  }
}

/* For the instructions that take one row only. */
SPECIALISED __m128i load_row(const void *bytes) { return _mm_loadu_si128(bytes); }
SPECIALISED void store_row(void *bytes, __m128i row) { _mm_storeu_si128(bytes, row); }
SPECIALISED __m128i first_row(vector rows) { return _mm256_castsi256_si128((__m256i)rows); }

/* The XOR of all rows in the first, and zero in the other. */
SPECIALISED vector add_rows(vector rows) {
  return (vector)_mm256_zextsi128_si256(first_row(rows) ^
                                        _mm256_extracti128_si256((__m256i)rows, 1));
}

/* These need VAES and VPCLMULQDQ. */
#define aes_rows(x, key) ((vector)_mm256_aesenc_epi128((__m256i)(x), (__m256i)(key)))
#define aes_last_rows(x, key) ((vector)_mm256_aesenclast_epi128((__m256i)(x), (__m256i)(key)))
#define CLMUL_ROWS(a, b, halves)                                                                   \
  ((vector)_mm256_clmulepi64_epi128((__m256i)(a), (__m256i)(b), halves))
