/* Kuznyechik's round on one block at a time, with L by carry-less multiplication.
 *
 * L is 16 steps of a shift register. With a block as a polynomial a(z) over GF(2^8), and c(z) the
 * register's own of degree 16, L(a) is the quotient of (a c mod z^16) z^16 by c. That is two half
 * products, 20 multiplications in all, where the 16 x 16 matrix would take 64. A coefficient has a
 * slot of 16 bits, so products add up unreduced. */
#include "../simd/pi.h"
#include "clmul.h"

/* Slots 8 part to 8 part + 7 of the product of two polynomials of 16 slots. */
SPECIALISED __m128i product_part(const __m128i a[2], const uint16_t b[16], int part) {
  __m128i sums[3] = {{0}};
  UNROLLED for (int k = 0; k < 3; k++) {
    UNROLLED for (int i = 0; i < 4; i++) {
      const int j = 2 * part - 1 + k - i;
      if (j >= 0 && j < 4) sums[k] ^= clmul(a[i / 2], i % 2, load_row(b + j / 2 * 8), j % 2);
    }
  }
  return sums[1] ^ _mm_alignr_epi8(sums[2], sums[0], 8);
}

/* Needs the product of each slot to fit in it. */
SPECIALISED __m128i scale_slots(__m128i slots, int factor) {
  const __m128i row = _mm_cvtsi32_si128(factor);
  return _mm_unpacklo_epi64(clmul(slots, 0, row, 0), clmul(slots, 1, row, 0));
}

/* Barrett's reduction of each slot from 15 bits to 8. 0x1b5 is the quotient of x^16 by 0x1c3. */
SPECIALISED __m128i reduce_slots(__m128i slots) {
  const __m128i quotient = _mm_srli_epi16(scale_slots(_mm_srli_epi16(slots, 8), 0x1b5), 8);
  return slots ^ scale_slots(quotient, 0x1c3);
}

SPECIALISED __m128i linear_layer(__m128i block) {
  const __m128i zero = _mm_setzero_si128();
  const __m128i a[2] = {_mm_unpacklo_epi8(block, zero), _mm_unpackhi_epi8(block, zero)};
  __m128i low[2], quotient[2];
  UNROLLED for (int i = 0; i < 2; i++) low[i] =
      reduce_slots(product_part(a, KUZNYECHIK_REGISTER, i));
  /* The table leaves out the reciprocal's leading term, which adds `low` itself. */
  UNROLLED for (int i = 0; i < 2; i++) {
    quotient[i] = low[i] ^ reduce_slots(product_part(low, KUZNYECHIK_RECIPROCAL, 2 + i));
  }
  return _mm_packus_epi16(quotient[0], quotient[1]);
}

void kuznyechik_clmul(const uint8_t *keys, size_t rounds, uint8_t *blocks, size_t count) {
  /* Blocks are the inner loop, so that the processor overlaps them. */
  for (size_t round = 0; round < rounds; round++, keys += BLOCK_BYTES) {
    for (uint8_t *block = blocks; block < blocks + count * BLOCK_BYTES; block += BLOCK_BYTES) {
      vector x = repeat_row(block) ^ repeat_row(keys);
      pi(&x, 1);
      store_row(block, linear_layer(_mm256_castsi256_si128((__m256i)x)));
    }
  }
}
