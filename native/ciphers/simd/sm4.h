/* SM4 (GB/T 32907) in counter mode, with a block in each lane: a set is four vectors, one for each
 * word of the state.
 *
 * The file that includes this defines `invert`, the heart of the S-box, or all of MAP_INVERSE; and
 * its `BASIS`. The state stays in that basis, so a round needs no map ahead of its inversion. */
#include "../sm4.h"

/* A round mostly waits on its own results, so several sets take turns. */
enum { SETS = 4, SET_BYTES = 4 * sizeof(vector) };

SPECIALISED vector look_up_pair(const uint8_t tables[2][16], nibble_pair indexes) {
  return lookup(tables[0], indexes.first) ^ lookup(tables[1], indexes.second);
}

/* One of the basis's maps, of the inverse of each byte. */
#ifndef MAP_INVERSE
#define MAP_INVERSE(map, x) look_up_pair(BASIS.map, invert((vector)(x)))
#endif

SPECIALISED vector32 enter_basis(vector32 words) {
  return (vector32)apply(&BASIS.enter, (vector)words);
}

SPECIALISED uint32_t sm4_sub_word(uint32_t word) {
  const vector x = (vector)enter_basis((vector32){word}) ^ BASIS.before;
  return ((vector32)(MAP_INVERSE(plain, x) ^ SM4_SBOX_CONSTANT))[0];
}

/* The standard's T. Its L adds b ^ b << 2 to a byte's own place, b rotated by 2 to each of the
 * next two places, and the sum of those to the last. */
SPECIALISED vector32 transform(vector32 x) {
  const vector32 own = (vector32)MAP_INVERSE(own, x), next = (vector32)MAP_INVERSE(next, x);
  return own ^ BASIS.after * 0x01010101u ^ rotate_word(next, 8) ^ rotate_word(next, 16) ^
         rotate_word(own ^ next, 24);
}

/* Round keys and the next set of counters, as the rounds take them. */
typedef struct {
  uint32_t keys[SM4_ROUNDS];
  vector32 nonce[3], counters;
} sm4_stream;

/* Word i of each row, in all four. A shuffle keeps it out of the general registers. */
SPECIALISED vector32 spread_word(vector32 words, uint32_t i) {
  return (vector32)shuffle((vector)words, (vector)((vector32){0} + 0x03020100 + 0x04040404 * i));
}

SPECIALISED void start_sm4(sm4_stream *stream, const block_key *key,
                           const uint8_t counter[BLOCK_BYTES]) {
  for (size_t i = 0; i < sizeof stream->keys; i += sizeof(vector)) {
    const vector keys = apply(&BASIS.enter, load_vector((const uint8_t *)key->sm4 + i));
    store_vector((uint8_t *)stream->keys + i, keys ^ BASIS.before);
  }
  const vector32 words = (vector32)shuffle(repeat_row(counter), repeat_row(SWAP_WORD_BYTES));
  UNROLLED for (int i = 0; i < 3; i++) stream->nonce[i] = enter_basis(spread_word(words, i));
  stream->counters = spread_word(words, 3) + lane_numbers();
}

SPECIALISED void next_counters(sm4_stream *stream, int sets, vector32 x[][4]) {
  UNROLLED for (int k = 0; k < sets; k++, stream->counters += 4 * ROWS) {
    UNROLLED for (int i = 0; i < 3; i++) x[k][i] = stream->nonce[i];
    x[k][3] = enter_basis(stream->counters);
  }
}

SPECIALISED void four_rounds(const uint32_t keys[4], int sets, vector32 x[][4]) {
  UNROLLED for (int i = 0; i < 4; i++) {
    const vector32 key = load_word(keys + i);
    UNROLLED for (int k = 0; k < sets; k++) {
      x[k][i] ^= transform(key ^ x[k][(i + 1) % 4] ^ x[k][(i + 2) % 4] ^ x[k][(i + 3) % 4]);
    }
  }
}

/* A block is its last four words in reverse, each big-endian. */
SPECIALISED void to_keystream(vector keystream[], int sets, vector32 x[][4]) {
  UNROLLED for (int k = 0; k < sets; k++) {
    transpose_words(x[k]);
    UNROLLED for (int i = 0; i < 4; i++) {
      const vector blocks = apply(&BASIS.leave, (vector)x[k][i]);
      keystream[4 * k + i] = shuffle(blocks, repeat_row(BYTE_ORDERS[1]));
    }
  }
}

SPECIALISED void xor_sets(sm4_stream *stream, int sets, uint8_t *text, size_t length) {
  vector32 x[SETS][4];
  vector keystream[4 * SETS];
  next_counters(stream, sets, x);
  for (int round = 0; round < SM4_ROUNDS; round += 4) four_rounds(stream->keys + round, sets, x);
  to_keystream(keystream, sets, x);
  xor_vectors(text, length, keystream, 4 * (size_t)sets);
}

SPECIALISED void sm4_ctr(const block_key *key, const uint8_t counter[BLOCK_BYTES], uint8_t *text,
                         size_t length) {
  sm4_stream stream;
  start_sm4(&stream, key, counter);
  size_t done = 0;
  for (; done + SET_BYTES < length; done += SETS * SET_BYTES) {
    xor_sets(&stream, SETS, text + done, length - done);
  }
  if (done < length) xor_sets(&stream, 1, text + done, length - done);
}
