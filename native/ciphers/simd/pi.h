/* Kuznyechik's S-box from byte shuffles, by the structure that Perrin found in it ("Partitions in
 * the S-box of Streebog and Kuznyechik"). With a byte as a + b t over GF(16),
 *
 *   pi = COSET[d] + POWER[SHIFT[d] - log b], where d = log a - log b modulo 15.
 *
 * The logarithm of 0 is an index that looks up 0. That gives the case a = 0, and b = 0 has a table
 * of its own. scripts/generate/ciphers/kuznyechik.ts derives them all. */
#ifndef AIGIS_CIPHERS_PI_H
#define AIGIS_CIPHERS_PI_H

#include "vector.h"

/* Needs each below 15, or else the logarithm of 0, which leaves the result at 128 or more. */
SPECIALISED vector add_logarithms(vector a, vector b) { return min_bytes(a + b, a + b - 15); }

SPECIALISED vector pi(vector x) {
  x = apply(&PI_TO_TOWER, x);
  const vector a = low_nibbles(x), b = high_nibbles(x);
  const vector minus_log_b = lookup(PI_MINUS_LOG, b);
  const vector d = add_logarithms(lookup(PI_LOG, a), minus_log_b);
  const vector power = lookup(PI_POWER, add_logarithms(lookup(PI_SHIFT, d), minus_log_b));
  return lookup(PI_COSET, d) ^ power ^ (lookup(PI_SUBFIELD, a) & (vector)(b == 0));
}

#endif
