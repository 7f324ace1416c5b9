/* Poly1305 in four words of 32 bits. With r clamped, a block takes 16 products, where limbs of 26
 * bits take 25. */
#ifndef AIGIS_WASM_POLY1305_WORDS_H
#define AIGIS_WASM_POLY1305_WORDS_H

#include "../../native/ciphers/poly1305.h"

/* The sum is that of h[i] 2^(32 i). In units of 2^32, the words are below 2.1, 1, 1 and 4.01.
 * Each r[i] is below 2^28, and all but the first are multiples of 4. So r[i] 2^128 is
 * s[i] = 5 r[i] / 4, modulo p. */
typedef struct {
  uint64_t h[4], r[4], s[4];
} poly1305_words;

static inline void join_limbs(uint64_t words[4], const poly1305_number *n) {
  uint64_t carry = n->limb[0];
  UNROLLED for (int i = 0; i < 4; i++, carry >>= 32) {
    carry += (uint64_t)n->limb[i + 1] << (LIMB_BITS - 6 * i);
    words[i] = i < 3 ? (uint32_t)carry : carry;
  }
}

SPECIALISED poly1305_words to_words(const poly1305_number *sum, const poly1305_number *r) {
  poly1305_words p;
  join_limbs(p.h, sum);
  join_limbs(p.r, r);
  UNROLLED for (int i = 0; i < 4; i++) p.s[i] = p.r[i] + (p.r[i] >> 2);
  return p;
}

SPECIALISED poly1305_number from_words(const poly1305_words *p) {
  uint64_t wide[5] = {p->h[0], p->h[1] << 6, p->h[2] << 12, p->h[3] << 18, 0};
  return poly1305_carry(wide);
}

/* sum = (sum + block + 2^128) r. With the block, the words are below 3.1, 2, 2 and 6.01, so in
 * units of 2^60 a column is below 3.1 + 1.25 (2 + 2 + 6.01) < 16, and the last below 13.2. */
SPECIALISED void absorb_block(poly1305_words *p, const uint8_t block[BLOCK_BYTES]) {
  uint64_t x[4], column = 0;
  UNROLLED for (int i = 0; i < 4; i++) x[i] = p->h[i] + get_le32(block + 4 * i);
  x[3] += UINT64_C(1) << 32;
  UNROLLED for (int k = 0; k < 4; k++) {
    uint64_t products = 0;
    UNROLLED for (int i = 0; i < 4; i++) products +=
        x[i] * (i <= k ? p->r[k - i] : p->s[4 + k - i]);
    column = (column >> 32) + products;
    p->h[k] = (uint32_t)column;
  }
  /* Bit 34 of the last column weighs 2^130, which is 5. */
  p->h[3] = column & ((UINT64_C(1) << 34) - 1);
  p->h[0] += 5 * (column >> 34);
}

#endif
