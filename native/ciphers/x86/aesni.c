/* AES by the processor's own instructions. */
#include "../simd/vector.h"

/* Two rounds can start each cycle, and each takes four. */
enum { WIDTH = 8 };

/* With four equal columns, ShiftRows changes nothing. */
uint32_t aes_sub_word_aesni(uint32_t word) {
  const __m128i columns = _mm_set1_epi32((int)word);
  return (uint32_t)_mm_cvtsi128_si32(_mm_aesenclast_si128(columns, _mm_setzero_si128()));
}

SPECIALISED void encrypt_rows(const block_key *key, __m128i x[WIDTH]) {
  UNROLLED for (int i = 0; i < WIDTH; i++) x[i] ^= load_row(key->round_keys[0]);
  for (size_t round = 1; round < key->rounds; round++) {
    const __m128i round_key = load_row(key->round_keys[round]);
    UNROLLED for (int i = 0; i < WIDTH; i++) x[i] = _mm_aesenc_si128(x[i], round_key);
  }
  const __m128i last_key = load_row(key->round_keys[key->rounds]);
  UNROLLED for (int i = 0; i < WIDTH; i++) x[i] = _mm_aesenclast_si128(x[i], last_key);
}

void aes_ctr_aesni(const block_key *key, const uint8_t counter[BLOCK_BYTES], counter_layout layout,
                   uint8_t *text, size_t length) {
  /* Either layout's counter is the first word once its bytes are in this order. */
  const __m128i order = load_row(BYTE_ORDERS[layout == BIG_ENDIAN_LAST]);
  __m128i next = _mm_shuffle_epi8(load_row(counter), order), x[WIDTH];
  for (size_t done = 0; done < length; done += sizeof x) {
    UNROLLED for (int i = 0; i < WIDTH; i++) {
      x[i] = _mm_shuffle_epi8(next, order);
      next = _mm_add_epi32(next, _mm_cvtsi32_si128(1));
    }
    encrypt_rows(key, x);
    vector pairs[WIDTH / 2];
    UNROLLED for (int i = 0; i < WIDTH / 2; i++) {
      pairs[i] = (vector)_mm256_set_m128i(x[2 * i + 1], x[2 * i]);
    }
    xor_vectors(text + done, length - done, pairs, WIDTH / 2);
  }
}
