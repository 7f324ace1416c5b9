/* ChaCha20 and Salsa20 in vectors: a row in each for short messages, and a block in each lane for
 * long ones. */
#include "vector.h"

typedef vector32 word;
#include "../rounds.h"

/* In WebAssembly a second set gains nothing, and doubles the code. */
#ifdef __wasm__
enum { TWO_SETS = false };
#else
enum { TWO_SETS = true };
#endif

enum {
  LANES = 4 * ROWS,
  ROWS_BYTES = ROWS * STREAM_BLOCK_BYTES,
  LANES_BYTES = LANES * STREAM_BLOCK_BYTES
};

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

/* Moves column i up by `step` times i: 1 gathers the diagonals into rows, and 3 undoes that. */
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
  input[counter_word(cipher) / 4] += (ROW_NUMBERS + first) & repeat_words(-1, 0, 0, 0);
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

/* `sets` times LANES blocks from block `first` on, with one word of the state in each vector. Only
 * the last set may be cut short. */
SPECIALISED void xor_lanes(stream_cipher cipher, int sets, const uint32_t state[16], uint32_t first,
                           uint8_t *text, size_t length) {
  word input[2][16], x[2][16];
  UNROLLED for (int k = 0; k < sets; k++) {
    UNROLLED for (int i = 0; i < 16; i++) input[k][i] = (word){0} + state[i];
    input[k][counter_word(cipher)] += lane_numbers() + (first + k * LANES);
  }
  stream_blocks(cipher, sets, x, input);
  UNROLLED for (int k = 0; k < sets; k++) {
    vector blocks[16];
    lanes_to_blocks(blocks, x[k]);
    xor_vectors(text + k * LANES_BYTES, k + 1 < sets ? LANES_BYTES : length - k * LANES_BYTES,
                blocks, 16);
  }
}

SPECIALISED void xor_stream(stream_cipher cipher, const uint32_t state[16], uint8_t *text,
                            size_t length) {
  for (size_t done = 0; done < length;) {
    const uint32_t first = (uint32_t)(done / STREAM_BLOCK_BYTES);
    const size_t left = length - done;
    if (TWO_SETS && left > LANES_BYTES) {
      xor_lanes(cipher, 2, state, first, text + done, left);
      done += 2 * LANES_BYTES;
    } else if (left > ROWS_BYTES) {
      xor_lanes(cipher, 1, state, first, text + done, left);
      done += LANES_BYTES;
    } else {
      xor_rows(cipher, state, first, text + done, left);
      done += ROWS_BYTES;
    }
  }
}
