/* SM4 (GB/T 32907) on 16 blocks at once, so that a round fills the S-box's circuit. */
#include "sliced.h"

enum { BLOCKS = 16 };

/* One word of each block. */
typedef union {
  uint32_t words[BLOCKS];
  uint64_t pairs[BLOCKS / 2];
} column;

static void encrypt_columns(const block_key *key, column x[4]) {
  for (int round = 0; round < SM4_ROUNDS; round++) {
    column t;
    for (int i = 0; i < BLOCKS; i++) {
      t.words[i] = key->sm4[round];
      for (int j = 1; j < 4; j++) t.words[i] ^= x[(round + j) % 4].words[i];
    }
    substitute_sliced(&SM4_TRUTH_TABLE, t.pairs);
    for (int i = 0; i < BLOCKS; i++) {
      const uint32_t b = t.words[i];
      x[round % 4].words[i] ^=
          b ^ rotate_left(b, 2) ^ rotate_left(b, 10) ^ rotate_left(b, 18) ^ rotate_left(b, 24);
    }
  }
}

uint32_t sm4_sub_word_portable(uint32_t word) {
  uint64_t words[8] = {word};
  substitute_sliced(&SM4_TRUTH_TABLE, words);
  return (uint32_t)words[0];
}

void sm4_ctr_portable(const block_key *key, const uint8_t counter[BLOCK_BYTES],
                      counter_layout layout, uint8_t *text, size_t length) {
  uint8_t blocks[BLOCKS][BLOCK_BYTES];
  column x[4];
  for (size_t done = 0; done < length; done += sizeof blocks) {
    for (size_t i = 0; i < BLOCKS; i++) {
      memcpy(blocks[i], counter, BLOCK_BYTES);
      advance_counter(blocks[i], layout, (uint32_t)(done / BLOCK_BYTES + i));
      for (int j = 0; j < 4; j++) x[j].words[i] = get_be32(blocks[i] + 4 * j);
    }
    encrypt_columns(key, x);
    for (size_t i = 0; i < BLOCKS; i++) {
      for (int j = 0; j < 4; j++) put_be32(blocks[i] + 4 * j, x[3 - j].words[i]);
    }
    xor_bytes(text + done, (const uint8_t *)blocks, smaller(length - done, sizeof blocks));
  }
}
