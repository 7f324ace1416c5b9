/* AES (FIPS 197) from byte shuffles, with a block in each row. */
#include "tower.h"

/* Independent vectors, to fill the time that each spends waiting on its own results. */
enum { WIDTH = 4 };

SPECIALISED vector sub_bytes(vector x) {
  const nibble_pair inverse = invert_in_tower(apply(&AES_TO_TOWER, x));
  return lookup(AES_FROM_U, inverse.first) ^ lookup(AES_FROM_V, inverse.second) ^ 0x63;
}

/* 2a + 3b + c + d = 2(a + b) + b + (c + d) */
SPECIALISED vector mix_columns(vector a) {
  const vector b = shuffle(a, repeat_row(ROTATE_BYTES[1])), sum = a ^ b;
  const vector doubled = (sum + sum) ^ ((vector)((signed_vector)sum < 0) & 0x1b);
  return doubled ^ b ^ shuffle(sum, repeat_row(ROTATE_BYTES[2]));
}

SPECIALISED void encrypt_vectors(const block_key *key, vector x[WIDTH]) {
  UNROLLED for (int i = 0; i < WIDTH; i++) x[i] ^= repeat_row(key->round_keys[0]);
  for (size_t round = 1; round <= key->rounds; round++) {
    UNROLLED for (int i = 0; i < WIDTH; i++) {
      x[i] = shuffle(sub_bytes(x[i]), repeat_row(AES_SHIFT_ROWS));
      if (round < key->rounds) x[i] = mix_columns(x[i]);
      x[i] ^= repeat_row(key->round_keys[round]);
    }
  }
}

uint32_t aes_sub_word_simd(uint32_t word) {
  return ((vector32)sub_bytes((vector)(vector32){word}))[0];
}

void aes_ctr_simd(const block_key *key, const uint8_t counter[BLOCK_BYTES], counter_layout layout,
                  uint8_t *text, size_t length) {
  /* Either layout's counter is the first word once its bytes are in this order. */
  const vector order = repeat_row(BYTE_ORDERS[layout == BIG_ENDIAN_LAST]);
  const vector32 step = repeat_words(ROWS, 0, 0, 0);
  vector32 next =
      (vector32)shuffle(repeat_row(counter), order) + (ROW_NUMBERS & repeat_words(-1, 0, 0, 0));
  vector x[WIDTH];
  for (size_t done = 0; done < length; done += sizeof x) {
    UNROLLED for (int i = 0; i < WIDTH; i++, next += step) x[i] = shuffle((vector)next, order);
    encrypt_vectors(key, x);
    xor_vectors(text + done, length - done, x, WIDTH);
  }
}
