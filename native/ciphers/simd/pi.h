/* Kuznyechik's S-box from byte shuffles, by the structure that Leo Perrin found in it. With a byte
 * as a + b t over GF(16),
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

/* Substitutes up to PI_WIDTH vectors. Each stage is a long wait, so they take it together. */
enum { PI_WIDTH = 4 };
SPECIALISED void pi(vector x[], int count) {
  vector d[PI_WIDTH], e[PI_WIDTH];
  UNROLLED for (int i = 0; i < count; i++) x[i] = apply(&PI_TO_TOWER, x[i]);
  UNROLLED for (int i = 0; i < count; i++) {
    const vector a = low_nibbles(x[i]), b = high_nibbles(x[i]);
    d[i] = lookup(PI_LOG, a);
    e[i] = lookup(PI_MINUS_LOG, b);
    x[i] = lookup(PI_SUBFIELD, a) & (vector)(b == 0);
  }
  UNROLLED for (int i = 0; i < count; i++) d[i] = add_logarithms(d[i], e[i]);
  UNROLLED for (int i = 0; i < count; i++) e[i] = add_logarithms(lookup(PI_SHIFT, d[i]), e[i]);
  UNROLLED for (int i = 0; i < count; i++) x[i] ^= lookup(PI_COSET, d[i]) ^ lookup(PI_POWER, e[i]);
}

#endif
