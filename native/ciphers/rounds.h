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

SPECIALISED void chacha20_double_round(word x[16]) {
  chacha20_quarter(x, 0, 4, 8, 12);
  chacha20_quarter(x, 1, 5, 9, 13);
  chacha20_quarter(x, 2, 6, 10, 14);
  chacha20_quarter(x, 3, 7, 11, 15);
  chacha20_quarter(x, 0, 5, 10, 15);
  chacha20_quarter(x, 1, 6, 11, 12);
  chacha20_quarter(x, 2, 7, 8, 13);
  chacha20_quarter(x, 3, 4, 9, 14);
}

SPECIALISED void salsa20_double_round(word x[16]) {
  salsa20_quarter(x, 0, 4, 8, 12);
  salsa20_quarter(x, 5, 9, 13, 1);
  salsa20_quarter(x, 10, 14, 2, 6);
  salsa20_quarter(x, 15, 3, 7, 11);
  salsa20_quarter(x, 0, 1, 2, 3);
  salsa20_quarter(x, 5, 6, 7, 4);
  salsa20_quarter(x, 10, 11, 8, 9);
  salsa20_quarter(x, 15, 12, 13, 14);
}

SPECIALISED void stream_block(stream_cipher cipher, word x[16], const word input[16]) {
  UNROLLED for (int i = 0; i < 16; i++) x[i] = input[i];
  for (int round = 0; round < 20; round += 2) {
    if (cipher == SALSA20)
      salsa20_double_round(x);
    else
      chacha20_double_round(x);
  }
  UNROLLED for (int i = 0; i < 16; i++) x[i] += input[i];
}
