/* GF(2^128) from integer multiplication. */
#include "../polyval.h"

/* A carry-less product. With every fourth bit kept, at most 8 terms meet in any place, so their
 * carries stay in the three bits between. */
SPECIALISED uint64_t multiply32(uint32_t a, uint32_t b) {
  const uint64_t spaced = 0x1111111111111111;
  uint64_t product = 0;
  UNROLLED for (int place = 0; place < 4; place++) {
    uint64_t sum = 0;
    UNROLLED for (int i = 0; i < 4; i++) sum ^=
        (a & spaced << i) * (b & spaced << ((place - i) & 3));
    product |= sum & spaced << place;
  }
  return product;
}

/* This and the next are Karatsuba's three products for four. */
SPECIALISED gf128 multiply64(uint64_t a, uint64_t b) {
  const uint64_t low = multiply32((uint32_t)a, (uint32_t)b), high = multiply32(a >> 32, b >> 32);
  const uint64_t middle = multiply32((uint32_t)(a ^ a >> 32), (uint32_t)(b ^ b >> 32)) ^ low ^ high;
  return (gf128){low ^ middle << 32, high ^ middle >> 32};
}

SPECIALISED void multiply_add(uint64_t sum[4], gf128 a, gf128 b) {
  const gf128 low = multiply64(a.low, b.low), high = multiply64(a.high, b.high);
  const gf128 middle = multiply64(a.low ^ a.high, b.low ^ b.high);
  sum[0] ^= low.low;
  sum[1] ^= low.high ^ middle.low ^ low.low ^ high.low;
  sum[2] ^= high.low ^ middle.high ^ low.high ^ high.high;
  sum[3] ^= high.high;
}

void polyval_portable(gf128 *sum, const gf128 *key, block_order order, const uint8_t *blocks,
                      size_t count) {
  const gf128 factor = *key;
  for (size_t i = 0; i < count; i++) {
    const gf128 block = get_gf128(blocks + i * BLOCK_BYTES, order);
    uint64_t wide[4] = {0};
    multiply_add(wide, (gf128){sum->low ^ block.low, sum->high ^ block.high}, factor);
    *sum = polyval_fold(wide);
  }
}

void multilinear_portable(gf128 *sum, const uint8_t *a, const uint8_t *b, size_t count) {
  uint64_t wide[4] = {sum->low, sum->high};
  for (size_t at = 0; at < count * BLOCK_BYTES; at += BLOCK_BYTES) {
    multiply_add(wide, get_gf128(a + at, BIG_ENDIAN_BLOCKS), get_gf128(b + at, BIG_ENDIAN_BLOCKS));
  }
  /* Each fold clears the highest word, with x^128 = x^7 + x^2 + x + 1. */
  UNROLLED for (int j = 3; j > 1; j--) {
    wide[j - 1] ^= wide[j] >> 63 ^ wide[j] >> 62 ^ wide[j] >> 57;
    wide[j - 2] ^= wide[j] ^ wide[j] << 1 ^ wide[j] << 2 ^ wide[j] << 7;
  }
  *sum = (gf128){wide[0], wide[1]};
}
