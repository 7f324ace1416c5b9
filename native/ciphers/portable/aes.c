/* AES (FIPS 197) on four blocks at once, two columns to a word. */
#include "sliced.h"

enum { BLOCKS = 4 };

typedef union {
  uint64_t words[2 * BLOCKS];
  uint8_t bytes[BLOCKS][BLOCK_BYTES];
} batch;

static void shift_rows(batch *state) {
  const batch old = *state;
  for (int block = 0; block < BLOCKS; block++) {
    UNROLLED for (int i = 0; i < 16; i++) state->bytes[block][i] = old.bytes[block][5 * i % 16];
  }
}

/* Gives each row the byte from `rows` further down its column. */
static uint64_t rotate_columns(uint64_t columns, int rows) {
  const uint64_t stays = (UINT32_MAX >> 8 * rows) * UINT64_C(0x100000001);
  return (columns >> 8 * rows & stays) | (columns << (32 - 8 * rows) & ~stays);
}

/* 2a + 3b + c + d = 2(a + b) + b + (c + d) */
static uint64_t mix_columns(uint64_t a) {
  const uint64_t b = rotate_columns(a, 1);
  return double_bytes(a ^ b, 0x1b) ^ b ^ rotate_columns(a ^ b, 2);
}

static void add_round_key(batch *state, const uint8_t key[BLOCK_BYTES]) {
  for (int block = 0; block < BLOCKS; block++) xor_bytes(state->bytes[block], key, BLOCK_BYTES);
}

static void encrypt_batch(const block_key *key, batch *state) {
  add_round_key(state, key->round_keys[0]);
  for (size_t round = 1; round <= key->rounds; round++) {
    substitute_sliced(&AES_TRUTH_TABLE, state->words);
    shift_rows(state);
    if (round < key->rounds) {
      for (int i = 0; i < 2 * BLOCKS; i++) state->words[i] = mix_columns(state->words[i]);
    }
    add_round_key(state, key->round_keys[round]);
  }
}

uint32_t aes_sub_word_portable(uint32_t word) {
  uint64_t words[8] = {word};
  substitute_sliced(&AES_TRUTH_TABLE, words);
  return (uint32_t)words[0];
}

void aes_ctr_portable(const block_key *key, const uint8_t counter[BLOCK_BYTES],
                      counter_layout layout, uint8_t *text, size_t length) {
  batch state;
  for (size_t done = 0; done < length; done += sizeof state) {
    for (size_t block = 0; block < BLOCKS; block++) {
      memcpy(state.bytes[block], counter, BLOCK_BYTES);
      advance_counter(state.bytes[block], layout, (uint32_t)(done / BLOCK_BYTES + block));
    }
    encrypt_batch(key, &state);
    xor_bytes(text + done, (const uint8_t *)&state, smaller(length - done, sizeof state));
  }
}
