/* Kuznyechik's round (RFC 7801, section 4.2) on 16 blocks a row: vector i holds byte i of each.
 * It is a header because x86 compiles it twice, for AVX2 and for AVX-512. */
#include "pi.h"

enum { BATCH_BYTES = 16 * sizeof(vector) };

/* Each stage turns the 8-bit address of a byte by one place, so four swap its vector and lane. */
SPECIALISED void transpose_bytes(vector x[16]) {
  for (int stage = 0; stage < 4; stage++) {
    vector old[16];
    UNROLLED for (int i = 0; i < 16; i++) old[i] = x[i];
    UNROLLED for (int i = 0; i < 8; i++) {
      x[2 * i] = (vector)interleave_low(8, old[i], old[8 + i]);
      x[2 * i + 1] = (vector)interleave_high(8, old[i], old[8 + i]);
    }
  }
}

/* The function l. Its first 15 coefficients read the same both ways, and the 7th and 16th are 1.
 * x[0] is the newest byte, so it comes last. */
SPECIALISED vector feedback(const vector x[16]) {
  vector sum = x[15] ^ x[6] ^ x[8] ^ apply(&KUZNYECHIK_TIMES[7], x[7]);
  UNROLLED for (int i = 5; i >= 0; i--) {
    SETTLE(sum);
    sum ^= apply(&KUZNYECHIK_TIMES[i], x[i] ^ x[14 - i]);
  }
  return sum;
}

SPECIALISED void rounds_sliced(const uint8_t *keys, size_t rounds, uint8_t bytes[BATCH_BYTES]) {
  vector x[32];
  UNROLLED for (int i = 0; i < 16; i++) x[i] = load_vector(bytes + i * sizeof(vector));
  transpose_bytes(x);
  for (size_t round = 0; round < rounds; round++, keys += BLOCK_BYTES) {
    UNROLLED for (int i = 16 - PI_WIDTH; i >= 0; i -= PI_WIDTH) {
      UNROLLED for (int j = i; j < i + PI_WIDTH; j++) x[16 + j] = x[j] ^ keys[j];
      pi(x + 16 + i, PI_WIDTH);
    }
    UNROLLED for (int i = 15; i >= 0; i--) x[i] = feedback(x + i + 1);
  }
  transpose_bytes(x);
  UNROLLED for (int i = 0; i < 16; i++) store_vector(bytes + i * sizeof(vector), x[i]);
}

SPECIALISED void kuznyechik_sliced(const uint8_t *keys, size_t rounds, uint8_t *blocks,
                                   size_t count) {
  for (size_t done = 0; done < count * BLOCK_BYTES; done += BATCH_BYTES) {
    const size_t length = count * BLOCK_BYTES - done;
    uint8_t padded[BATCH_BYTES], *batch = blocks + done;
    if (length < BATCH_BYTES) batch = memcpy(memset(padded, 0, sizeof padded), batch, length);
    rounds_sliced(keys, rounds, batch);
    if (length < BATCH_BYTES) memcpy(blocks + done, padded, length);
  }
}
