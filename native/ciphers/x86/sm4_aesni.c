/* SM4 with its inversion done by AES's last round, a row at a time. */
#include "../simd/vector.h"

#define BASIS SM4_BY_AES

SPECIALISED nibble_pair invert(vector x) {
  const __m256i rows = (__m256i)shuffle(x, repeat_row(AES_UNSHIFT_ROWS));
  const __m128i constant = _mm_set1_epi8(0x63);
  const __m128i low = _mm_aesenclast_si128(_mm256_castsi256_si128(rows), constant);
  const __m128i high = _mm_aesenclast_si128(_mm256_extracti128_si256(rows, 1), constant);
  return split_nibbles((vector)_mm256_set_m128i(high, low));
}

#include "../simd/sm4.h"

uint32_t sm4_sub_word_aesni(uint32_t word) { return sm4_sub_word(word); }

void sm4_ctr_aesni(const block_key *key, const uint8_t counter[BLOCK_BYTES], counter_layout layout,
                   uint8_t *text, size_t length) {
  (void)layout;
  sm4_ctr(key, counter, text, length);
}
