/* ChaCha20 and Salsa20 in vectors: a row in each for short messages, and a block in each lane for
 * long ones. */
#include "vector.h"

typedef vector32 word;
#include "../rounds.h"

enum {
  LANES = 4 * ROWS,
  ROWS_BYTES = ROWS * STREAM_BLOCK_BYTES,
  LANES_BYTES = LANES * STREAM_BLOCK_BYTES
};

SPECIALISED word repeat_words(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  return (word)repeat_row((const uint32_t[4]){a, b, c, d});
}

/* Between rounds the rows turn, so that the diagonals line up as columns. Row 1 is computed last,
 * so it is the one that stays. */
SPECIALISED void chacha20_rows(word x[4]) {
  for (int round = 0; round < 20; round += 2) {
    chacha20_quarter(x, 0, 1, 2, 3);
    x[0] = TURN_WORDS(x[0], 3), x[2] = TURN_WORDS(x[2], 1), x[3] = TURN_WORDS(x[3], 2);
    chacha20_quarter(x, 0, 1, 2, 3);
    x[0] = TURN_WORDS(x[0], 1), x[2] = TURN_WORDS(x[2], 3), x[3] = TURN_WORDS(x[3], 2);
  }
}

/* Column i moves up by `step` times i places: 1 gathers the diagonals into rows, and 3 undoes it.
 */
SPECIALISED void skew(word out[4], const word in[4], int step) {
  UNROLLED for (int row = 0; row < 4; row++) {
    out[row] = (word){0};
    UNROLLED for (int i = 0; i < 4; i++) {
      out[row] |=
          in[(row + step * i) % 4] & repeat_words(-(i == 0), -(i == 1), -(i == 2), -(i == 3));
    }
  }
}

/* The step between rounds transposes the state, so that one quarter-round serves both kinds. */
SPECIALISED void salsa20_rows(word rows[4]) {
  word x[4];
  skew(x, rows, 1);
  for (int round = 0; round < 20; round++) {
    salsa20_quarter(x, 0, 1, 2, 3);
    const word second = x[1];
    x[1] = TURN_WORDS(x[3], 1), x[2] = TURN_WORDS(x[2], 2), x[3] = TURN_WORDS(second, 3);
  }
  skew(rows, x, 3);
}

/* Up to ROWS blocks, from block `first` on. Both ciphers' counters start a row. */
SPECIALISED void xor_rows(stream_cipher cipher, const uint32_t state[16], uint32_t first,
                          uint8_t *text, size_t length) {
  word input[4], x[4];
  UNROLLED for (int i = 0; i < 4; i++) input[i] = (word)repeat_row(state + 4 * i);
  input[counter_word(cipher) / 4] += ROW_INDEX + repeat_words(first, 0, 0, 0);
  UNROLLED for (int i = 0; i < 4; i++) x[i] = input[i];
  if (cipher == SALSA20)
    salsa20_rows(x);
  else
    chacha20_rows(x);
  UNROLLED for (int i = 0; i < 4; i++) x[i] += input[i];
  vector blocks[4];
  gather_blocks(blocks, x);
  xor_vectors(text, length, blocks, 4);
}

SPECIALISED void transpose_words(word x[4]) {
  UNROLLED for (int stage = 0; stage < 2; stage++) {
    const word a = x[0], b = x[1], c = x[2], d = x[3];
    x[0] = (word)interleave_low(32, a, c), x[1] = (word)interleave_high(32, a, c);
    x[2] = (word)interleave_low(32, b, d), x[3] = (word)interleave_high(32, b, d);
  }
}

/* Up to LANES blocks, with one word of the state in each vector. */
SPECIALISED void xor_lanes(stream_cipher cipher, const word input[16], uint8_t *text,
                           size_t length) {
  word x[16];
  vector blocks[16];
  stream_block(cipher, x, input);
  UNROLLED for (int i = 0; i < 4; i++) transpose_words(x + 4 * i);
  UNROLLED for (int i = 0; i < 4; i++) {
    gather_blocks(blocks + 4 * i, (const word[4]){x[i], x[4 + i], x[8 + i], x[12 + i]});
  }
  xor_vectors(text, length, blocks, 16);
}

SPECIALISED void xor_stream(stream_cipher cipher, const uint32_t state[16], uint8_t *text,
                            size_t length) {
  size_t done = 0;
  if (length > ROWS_BYTES) {
    word input[16];
    UNROLLED for (int i = 0; i < 16; i++) input[i] = (word){0} + state[i];
    /* Word i of row r takes block ROWS i + r, the order in which xor_lanes writes them. */
    for (int i = 0; i < LANES; i++) input[counter_word(cipher)][i] += i % 4 * ROWS + i / 4;
    for (; done + ROWS_BYTES < length; done += LANES_BYTES) {
      xor_lanes(cipher, input, text + done, length - done);
      input[counter_word(cipher)] += (uint32_t)LANES;
    }
  }
  if (done < length) {
    xor_rows(cipher, state, (uint32_t)(done / STREAM_BLOCK_BYTES), text + done, length - done);
  }
}

void chacha20_simd(const uint32_t state[16], uint8_t *text, size_t length) {
  xor_stream(CHACHA20, state, text, length);
}

void salsa20_simd(const uint32_t state[16], uint8_t *text, size_t length) {
  xor_stream(SALSA20, state, text, length);
}
