/* Arithmetic modulo q on a vector. The NTT and the products change values through these three
 * functions and the two of multiply.h alone, so that the bounds check can replace all five. */
#ifndef AIGIS_SIMD_FIELD_H
#define AIGIS_SIMD_FIELD_H

#include "multiply.h"

static inline vec field_add(vec a, vec b) { return a + b; }
static inline vec field_subtract(vec a, vec b) { return a - b; }

/* Barrett, with 2^13 standing in for q. Gives |r| <= 2^12 + 4 * 511 < 0.8q. */
static inline vec field_reduce(vec a) {
  return a - vec_multiply_round(a, vec_splat(4)) * vec_splat(Q);
}

/* Needs |a| < q; gives the representative in [0, q). */
static inline vec field_canonical(vec a) { return a + ((a >> 15) & vec_splat(Q)); }

#endif
