/* Kuznyechik's round (RFC 7801, section 4.2) on eight blocks at once: word i holds byte i of each.
 */
#include "sliced.h"

enum { BLOCKS = 8 };

/* The function l, by Horner's rule over the bits of its coefficients. */
static uint64_t feedback(const uint64_t x[16]) {
  uint64_t sum = 0;
  UNROLLED for (int bit = 7; bit >= 0; bit--) {
    sum = double_bytes(sum, 0xc3);
    UNROLLED for (int i = 0; i < 16; i++) sum ^= KUZNYECHIK_L[i] >> bit & 1 ? x[i] : 0;
  }
  return sum;
}

static void round_sliced(uint64_t state[16], const uint8_t key[BLOCK_BYTES]) {
  uint64_t x[32];
  for (int i = 0; i < 16; i++) x[16 + i] = state[i] ^ key[i] * EACH_BYTE;
  substitute_sliced(&KUZNYECHIK_TRUTH_TABLE, x + 16);
  substitute_sliced(&KUZNYECHIK_TRUTH_TABLE, x + 24);
  for (int i = 15; i >= 0; i--) state[i] = x[i] = feedback(x + i + 1);
}

void kuznyechik_portable(const uint8_t *keys, size_t rounds, uint8_t *blocks, size_t count) {
  for (size_t done = 0; done < count; done += BLOCKS) {
    uint8_t *bytes = blocks + done * BLOCK_BYTES;
    const size_t length = smaller(count - done, BLOCKS) * BLOCK_BYTES;
    uint64_t state[16] = {0};
    for (size_t i = 0; i < length; i++) state[i % 16] |= (uint64_t)bytes[i] << 8 * (i / 16);
    for (size_t round = 0; round < rounds; round++) round_sliced(state, keys + round * BLOCK_BYTES);
    for (size_t i = 0; i < length; i++) bytes[i] = (uint8_t)(state[i % 16] >> 8 * (i / 16));
  }
}
