/* GF(2^128) by carry-less multiplication. Products add up unreduced, and are folded once. */
#include "../polyval.h"
#include "clmul.h"

enum { POWERS = 16 };

/* low + middle x^64 + high x^128 */
typedef struct {
  __m128i low, middle, high;
} product;

SPECIALISED void multiply_add(product *sum, __m128i a, __m128i b) {
  sum->low ^= clmul(a, 0, b, 0);
  sum->middle ^= clmul(a, 0, b, 1) ^ clmul(a, 1, b, 0);
  sum->high ^= clmul(a, 1, b, 1);
}

SPECIALISED __m128i swap_halves(__m128i row) { return _mm_shuffle_epi32(row, 0x4e); }

/* Divides by x^128 in two steps: the low part folds into the middle, and that into the high. */
SPECIALISED __m128i fold(product p) {
  const __m128i modulus = _mm_cvtsi64_si128((long long)POLYVAL_FOLD);
  p.middle ^= swap_halves(p.low) ^ clmul(p.low, 0, modulus, 0);
  return p.high ^ swap_halves(p.middle) ^ clmul(p.middle, 0, modulus, 0);
}

SPECIALISED __m128i dot(__m128i a, __m128i b) {
  product p = {0};
  multiply_add(&p, a, b);
  return fold(p);
}

SPECIALISED __m128i load_block(const uint8_t *blocks, size_t index, block_order order) {
  const __m128i row = load_row(blocks + index * BLOCK_BYTES);
  return _mm_shuffle_epi8(row, load_row(BYTE_ORDERS[order == BIG_ENDIAN_BLOCKS]));
}

void polyval_clmul(gf128 *sum, const gf128 *key, block_order order, const uint8_t *blocks,
                   size_t count) {
  __m128i powers[POWERS], h = load_row(sum);
  powers[0] = load_row(key);
  for (size_t i = 1; i < smaller(count, POWERS); i++) {
    powers[i] = dot(powers[i / 2], powers[(i - 1) / 2]);
  }
  for (size_t done = 0; done < count; done += POWERS) {
    const size_t last = smaller(count - done, POWERS) - 1;
    product p = {0};
    /* The first block comes last, since it alone waits for the previous fold. */
    for (size_t i = 0; i < last; i++) {
      multiply_add(&p, load_block(blocks, done + last - i, order), powers[i]);
    }
    multiply_add(&p, h ^ load_block(blocks, done, order), powers[last]);
    h = fold(p);
  }
  store_row(sum, h);
}

void multilinear_clmul(gf128 *sum, const uint8_t *a, const uint8_t *b, size_t count) {
  product p = {.low = load_row(sum)};
  for (size_t i = 0; i < count; i++) {
    multiply_add(&p, load_block(a, i, BIG_ENDIAN_BLOCKS), load_block(b, i, BIG_ENDIAN_BLOCKS));
  }
  /* The same two steps downwards, with x^128 = x^7 + x^2 + x + 1. */
  const __m128i modulus = _mm_cvtsi32_si128(0x87);
  p.middle ^= _mm_slli_si128(p.high, 8) ^ clmul(p.high, 1, modulus, 0);
  store_row(sum, p.low ^ _mm_slli_si128(p.middle, 8) ^ clmul(p.middle, 1, modulus, 0));
}
