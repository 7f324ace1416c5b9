/* Multiplication modulo q on x86, by Montgomery's method with R = 2^16. */
#ifndef AIGIS_MULTIPLY_H
#define AIGIS_MULTIPLY_H

#include "../kem/generated/constants.h"
#include "../kem/params.h"
#include "vec.h"

/* c R modulo q, centred, and that times 1 / q modulo R. */
typedef struct {
  vec value, companion;
} field_constant;

static inline vec multiply_low(vec a, vec b) { return (vec)((vec_u16)a * (vec_u16)b); }

static inline vec montgomery(vec high, vec multiple) {
  return high - vec_multiply_high(multiple, vec_splat(Q));
}

/* a b / 2^16. Gives |r| <= |a b| / 2^16 + q / 2. */
static inline vec field_multiply(vec a, vec b) {
  return montgomery(vec_multiply_high(a, b),
                    multiply_low(multiply_low(a, b), vec_splat(Q_INVERSE)));
}

/* a c, in three multiplications. Gives |r| <= q / 2 + 0.06 |a|. */
static inline vec field_scale(vec a, const field_constant *c) {
  return montgomery(vec_multiply_high(a, c->value), multiply_low(a, c->companion));
}

#endif
