/* Arithmetic modulo p = 2^130 - 5 (RFC 8439, section 2.5), in limbs of 26 bits. */
#ifndef AIGIS_CIPHERS_POLY1305_H
#define AIGIS_CIPHERS_POLY1305_H

#include "kernels.h"

enum { LIMB_BITS = 26, LIMB_MASK = (1 << LIMB_BITS) - 1, BIT_128 = 1 << (128 - 4 * LIMB_BITS) };

static inline poly1305_number poly1305_split(uint64_t low, uint64_t high) {
  return (poly1305_number){{low & LIMB_MASK, low >> 26 & LIMB_MASK,
                            (low >> 52 | high << 12) & LIMB_MASK, high >> 14 & LIMB_MASK,
                            high >> 40}};
}

/* Needs limbs below 2^61. Gives limbs below 2^26, but the second below 2^26 + 2^12. */
static inline poly1305_number poly1305_carry(uint64_t wide[5]) {
  UNROLLED for (int i = 0; i < 4; i++) wide[i + 1] += wide[i] >> LIMB_BITS;
  const uint64_t first = (wide[0] & LIMB_MASK) + 5 * (wide[4] >> LIMB_BITS);
  return (poly1305_number){{first & LIMB_MASK, (wide[1] & LIMB_MASK) + (first >> LIMB_BITS),
                            wide[2] & LIMB_MASK, wide[3] & LIMB_MASK, wide[4] & LIMB_MASK}};
}

/* Needs limbs below 2^28, so that 21 products stay below 2^61. 2^130 wraps around to 5. */
SPECIALISED poly1305_number poly1305_multiply(poly1305_number a, poly1305_number b) {
  uint64_t wide[5] = {0};
  UNROLLED for (int i = 0; i < 5; i++) {
    UNROLLED for (int j = 0; j < 5; j++) {
      wide[(i + j) % 5] += (uint64_t)a.limb[i] * (i + j < 5 ? b.limb[j] : 5 * b.limb[j]);
    }
  }
  return poly1305_carry(wide);
}

/* (sum + block + top 2^104) r */
SPECIALISED poly1305_number poly1305_step(poly1305_number sum, poly1305_number r,
                                          const uint8_t block[BLOCK_BYTES], uint32_t top) {
  const poly1305_number term = poly1305_split(get_le64(block), get_le64(block + 8));
  UNROLLED for (int i = 0; i < 5; i++) sum.limb[i] += term.limb[i];
  sum.limb[4] += top;
  return poly1305_multiply(sum, r);
}

/* (sum mod p) + s, modulo 2^128. Needs sum < 2p, which the bound on its limbs gives. */
static inline void poly1305_tag(uint8_t tag[BLOCK_BYTES], poly1305_number sum,
                                const uint8_t s[BLOCK_BYTES]) {
  /* sum >= p just when sum + 5 reaches 2^130, and to subtract p is then to add 5. */
  uint32_t over = 5;
  for (int i = 0; i < 5; i++) over = (sum.limb[i] + over) >> LIMB_BITS;
  uint64_t carry = sum.limb[0] + 5 * over;
  for (int i = 0; i < 4; i++) {
    carry += ((uint64_t)sum.limb[i + 1] << (LIMB_BITS - 6 * i)) + get_le32(s + 4 * i);
    put_le32(tag + 4 * i, (uint32_t)carry);
    carry >>= 32;
  }
}

#endif
