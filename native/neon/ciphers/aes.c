/* AES by the processor's own instructions. AESE adds the round key first, and AESMC mixes. */
#include "../../ciphers/simd/vector.h"

/* Independent blocks, enough for four pipes of two cycles each. */
enum { WIDTH = 8 };

/* With four equal columns, ShiftRows changes nothing. */
uint32_t aes_sub_word_neon(uint32_t word) {
  return ((vector32)vaeseq_u8((vector)vdupq_n_u32(word), vdupq_n_u8(0)))[0];
}

SPECIALISED void encrypt_blocks(const block_key *key, vector x[WIDTH]) {
  const uint8_t (*round_key)[BLOCK_BYTES] = key->round_keys;
  for (; round_key < &key->round_keys[key->rounds - 1]; round_key++) {
    UNROLLED for (int i = 0; i < WIDTH; i++) {
      x[i] = vaesmcq_u8(vaeseq_u8(x[i], load_vector(*round_key)));
    }
  }
  UNROLLED for (int i = 0; i < WIDTH; i++) {
    x[i] = vaeseq_u8(x[i], load_vector(round_key[0])) ^ load_vector(round_key[1]);
  }
}

void aes_ctr_neon(const block_key *key, const uint8_t counter[BLOCK_BYTES], counter_layout layout,
                  uint8_t *text, size_t length) {
  /* Either layout's counter is the first word once its bytes are in this order. */
  const vector order = load_vector(BYTE_ORDERS[layout == BIG_ENDIAN_LAST]);
  const vector32 one = {1};
  vector32 next = (vector32)shuffle(load_vector(counter), order);
  vector x[WIDTH];
  for (size_t done = 0; done < length; done += sizeof x) {
    UNROLLED for (int i = 0; i < WIDTH; i++, next += one) x[i] = shuffle((vector)next, order);
    encrypt_blocks(key, x);
    xor_vectors(text + done, length - done, x, WIDTH);
  }
}
