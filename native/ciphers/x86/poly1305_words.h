/* Poly1305 in 64-bit words, on the scalar multiplier. Needs BMI2. */
#ifndef AIGIS_CIPHERS_POLY1305_WORDS_H
#define AIGIS_CIPHERS_POLY1305_WORDS_H

#include "../poly1305.h"

/* The sum is h0 + h1 2^64 + h2 2^128, with h2 < 2^63. Clamping leaves r0 and r1 below 2^60, and r1
 * a multiple of 4, so that r1 2^128 is s1 = 5 r1 / 4, modulo p. */
typedef struct {
  uint64_t h0, h1, h2, r0, r1, s1;
} poly1305_words;

SPECIALISED unsigned __int128 low_limbs(const poly1305_number *n) {
  return n->limb[0] + ((uint64_t)n->limb[1] << 26) + ((unsigned __int128)n->limb[2] << 52) +
         ((unsigned __int128)n->limb[3] << 78);
}

SPECIALISED poly1305_words to_words(const poly1305_number *sum, const poly1305_number *r) {
  const unsigned __int128 low = low_limbs(sum), factor = low_limbs(r);
  const unsigned __int128 high = (low >> 64) + ((unsigned __int128)sum->limb[4] << 40);
  const uint64_t r1 = (uint64_t)(factor >> 64) + ((uint64_t)r->limb[4] << 40);
  return (poly1305_words){low, high, high >> 64, factor, r1, r1 + (r1 >> 2)};
}

SPECIALISED poly1305_number from_words(const poly1305_words *p) {
  const poly1305_number low = poly1305_split(p->h0, p->h1);
  uint64_t wide[5];
  UNROLLED for (int i = 0; i < 5; i++) wide[i] = low.limb[i];
  /* Bit 2 of h2 weighs 2^130, which is 5. */
  wide[4] += (p->h2 & 3) * BIT_128;
  wide[0] += 5 * (p->h2 >> 2 & LIMB_MASK);
  wide[1] += 5 * (p->h2 >> (2 + LIMB_BITS));
  return poly1305_carry(wide);
}

/* sum = (sum + block + 2^128) r, in assembly because compilers lose the carries in their flags.
 * The last product is reduced only now, so that adding the block need not wait for that. */
SPECIALISED void absorb_block(poly1305_words *p, const uint8_t block[BLOCK_BYTES]) {
  const uint8_t (*halves)[8] = (const void *)block;
  uint64_t a, b, c, d, t = (p->h2 >> 2) + (p->h2 & ~UINT64_C(3));
  p->h2 &= 3;
  __asm__ volatile(
      /* Gives h2 <= 6. */
      "add %[low], %[h0]; adc %[high], %[h1]; adc $1, %[h2]\n"
      "add %[t], %[h0]; adc $0, %[h1]; adc $0, %[h2]\n"
      /* b:a = h0 r0, and d:h1 = h0 r1 + h1 r0 < 2^125. MULX reads h0's register. */
      "mulx %[r0], %[a], %[b]; mulx %[r1], %[c], %[d]\n"
      "mov %[h1], %[h0]; mulx %[r0], %[h1], %[t]\n"
      "add %[c], %[h1]; adc %[t], %[d]\n"
      /* b:h0 = h0 r0 + h1 s1 + h2 s1 2^64, with b < 10 * 2^60. */
      "mulx %[s1], %[h0], %[t]; mov %[h2], %[c]; imul %[s1], %[c]; imul %[r0], %[h2]\n"
      "add %[a], %[h0]; adc %[t], %[b]; add %[c], %[b]\n"
      /* h2 = h2 r0 + d + a carry < 8 * 2^60. */
      "add %[b], %[h1]; adc %[d], %[h2]"
      : [h0] "+&d"(p->h0), [h1] "+&r"(p->h1), [h2] "+&r"(p->h2), [t] "+&r"(t), [a] "=&r"(a),
        [b] "=&r"(b), [c] "=&r"(c), [d] "=&r"(d)
      :
      [low] "m"(halves[0]), [high] "m"(halves[1]), [r0] "r"(p->r0), [r1] "r"(p->r1), [s1] "r"(p->s1)
      : "cc");
}

SPECIALISED void absorb_blocks(poly1305_words *p, const uint8_t *blocks, size_t count) {
  for (size_t i = 0; i < count; i++) absorb_block(p, blocks + i * BLOCK_BYTES);
}

#endif
