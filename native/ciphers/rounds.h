/* The rounds of ChaCha20 (RFC 8439, section 2.3) and Salsa20. The file that includes this defines
 * `word`, as 32 bits or as a vector with one block in each lane, and `rotate_word`. */

typedef enum { CHACHA20, SALSA20 } stream_cipher;

SPECIALISED int counter_word(stream_cipher cipher) {
  return cipher == SALSA20 ? SALSA20_COUNTER : CHACHA20_COUNTER;
}

SPECIALISED void chacha20_quarter(word x[], int a, int b, int c, int d) {
  x[a] += x[b], x[d] = rotate_word(x[d] ^ x[a], 16);
  x[c] += x[d], x[b] = rotate_word(x[b] ^ x[c], 12);
  x[a] += x[b], x[d] = rotate_word(x[d] ^ x[a], 8);
  x[c] += x[d], x[b] = rotate_word(x[b] ^ x[c], 7);
}

SPECIALISED void salsa20_quarter(word x[], int a, int b, int c, int d) {
  x[b] ^= rotate_word(x[a] + x[d], 7);
  x[c] ^= rotate_word(x[b] + x[a], 9);
  x[d] ^= rotate_word(x[c] + x[b], 13);
  x[a] ^= rotate_word(x[d] + x[c], 18);
}

/* Round 0 takes the columns. Round 1 takes ChaCha20's diagonals, or Salsa20's rows. */
SPECIALISED void stream_round(stream_cipher cipher, int round, word x[16]) {
  static const uint8_t QUARTERS[2][2][4][4] = {
      [CHACHA20] = {{{0, 4, 8, 12}, {1, 5, 9, 13}, {2, 6, 10, 14}, {3, 7, 11, 15}},
                    {{0, 5, 10, 15}, {1, 6, 11, 12}, {2, 7, 8, 13}, {3, 4, 9, 14}}},
      [SALSA20] = {{{0, 4, 8, 12}, {5, 9, 13, 1}, {10, 14, 2, 6}, {15, 3, 7, 11}},
                   {{0, 1, 2, 3}, {5, 6, 7, 4}, {10, 11, 8, 9}, {15, 12, 13, 14}}},
  };
  UNROLLED for (int i = 0; i < 4; i++) {
    const uint8_t *at = QUARTERS[cipher][round][i];
    if (cipher == SALSA20)
      salsa20_quarter(x, at[0], at[1], at[2], at[3]);
    else
      chacha20_quarter(x, at[0], at[1], at[2], at[3]);
  }
}

/* The rounds of `count` independent states take turns, so that the processor can overlap them. */
SPECIALISED void stream_blocks(stream_cipher cipher, int count, word x[][16], word input[][16]) {
  UNROLLED for (int k = 0; k < count; k++) {
    UNROLLED for (int i = 0; i < 16; i++) x[k][i] = input[k][i];
  }
  for (int round = 0; round < 20; round += 2) {
    UNROLLED for (int k = 0; k < count; k++) stream_round(cipher, 0, x[k]);
    UNROLLED for (int k = 0; k < count; k++) stream_round(cipher, 1, x[k]);
  }
  UNROLLED for (int k = 0; k < count; k++) {
    UNROLLED for (int i = 0; i < 16; i++) x[k][i] += input[k][i];
  }
}
