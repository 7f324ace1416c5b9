/* Inversion in GF(16)^2 with look-ups of 16 entries, by Mike Hamburg's method.
 * scripts/generate/ciphers/aes.ts gives the formula, and derives its tables. */
#ifndef AIGIS_CIPHERS_TOWER_H
#define AIGIS_CIPHERS_TOWER_H

#include "vector.h"

/* The inverse is the sum of a look-up by u and one by v. */
SPECIALISED nibble_pair invert_in_tower(vector x) {
  const vector i = low_nibbles(x), k = high_nibbles(x), j = i ^ k;
  const vector shared = lookup(AES_SCALED_INVERSE, k);
  const vector u = lookup(AES_INVERSE, lookup(AES_INVERSE, i) ^ shared) ^ j;
  const vector v = lookup(AES_INVERSE, lookup(AES_INVERSE, j) ^ shared) ^ i;
  return (nibble_pair){u, v};
}

#endif
