/* Points of y^2 = x^3 - 3x + b, over the field that was included first. A number at the end of a
 * line is the greatest weight that the line gives. */
#ifndef AIGIS_SM2_POINTS_H
#define AIGIS_SM2_POINTS_H

#include "field.h"
#include "integers.h"

#ifdef CURVE_HAS_64_BITS
#include "../divsteps.h"
#endif

/* (x / z^2, y / z^3), in Jacobian coordinates. The weights are at most 4, 2 and 1. */
typedef struct {
  fe x, y, z;
} point;

/* Needs a < p. */
static void enter_field(fe *out, const integer *a) {
  fe_from_integer(out, a);
  fe_mul(out, out, &R_SQUARED);
}

/* Gives the representative below p. */
static void leave_field(integer *out, const fe *a) {
  fe plain;
  fe_from_integer(&plain, &(const integer){{1}});
  fe_mul(&plain, &plain, a);
  fe_to_integer(out, &plain);
  reduce_modulo(out, &PRIME);
}

/* The usual formulas for a = -3 with z halved, which leaves no factor of 4 or 8. They hold for
 * every point but infinity, since the group's order is odd. */
static NEVER_INLINE void point_double(point *p) {
  fe zz, yy, slope, s, t;
  fe_square(&zz, &p->z), fe_square(&yy, &p->y);
  fe_sub(&slope, &p->x, &zz), fe_add(&t, &p->x, &zz); /* 5 */
  fe_mul(&p->z, &p->z, &p->y);
  fe_mul(&slope, &slope, &t), fe_mul(&s, &p->x, &yy);
  fe_half(&t, &slope), fe_add(&slope, &slope, &t); /* 2.5 */
  fe_square(&yy, &yy), fe_square(&p->x, &slope);
  fe_sub(&p->x, &p->x, &s), fe_sub(&p->x, &p->x, &s); /* 3 */
  fe_sub(&t, &s, &p->x);                              /* 4 */
  fe_mul(&t, &t, &slope);
  fe_sub(&p->y, &t, &yy); /* 2 */
}

/* p += q. Needs p to be none of q, -q and infinity. The formulas use neither a nor b. */
static NEVER_INLINE void point_add(point *p, const affine_point *q) {
  fe zz, run, rise, rr, rrr, v;
  fe_square(&zz, &p->z), fe_mul(&rise, &q->y, &p->z);
  fe_mul(&run, &q->x, &zz), fe_mul(&rise, &rise, &zz);
  fe_sub(&run, &run, &p->x), fe_sub(&rise, &rise, &p->y); /* 5 */
  fe_square(&rr, &run), fe_mul(&p->z, &p->z, &run);
  fe_mul(&v, &p->x, &rr), fe_mul(&rrr, &rr, &run);
  fe_square(&p->x, &rise);
  fe_sub(&p->x, &p->x, &v), fe_sub(&p->x, &p->x, &v), fe_sub(&p->x, &p->x, &rrr); /* 4 */
  fe_sub(&v, &v, &p->x);                                                          /* 5 */
  fe_mul(&rrr, &rrr, &p->y), fe_mul(&v, &v, &rise);
  fe_sub(&p->y, &v, &rrr); /* 2 */
}

/* For the steps that are too rare to be worth a copy of the field's code each. */
static NEVER_INLINE void times(fe *a, const fe *b) { fe_mul(a, a, b); }

/* (x, y) becomes (x s^2, y s^3). */
static void scale(fe *x, fe *y, const fe *s) {
  fe power = *s;
  times(&power, s), times(x, &power);
  times(&power, s), times(y, &power);
}

#ifdef CURVE_HAS_64_BITS
static NEVER_INLINE void invert(fe *out, const fe *a) {
  /* 2^64 - 2^96 - 2^224 + 2^256 - 1 */
  static const prime P = {{{-1, (1 << 4) - (1ll << 36), 0, -(1ll << 44), 1 << 16}}, 1};
  integer value;
  leave_field(&value, a), invert_modulo(&value, &P), enter_field(out, &value);
}
#else
/* a = a^(2^n) b, which appends n bits to an exponent. `b` may be `a`. */
static NEVER_INLINE void append_bits(fe *a, unsigned n, const fe *b) {
  const fe factor = *b;
  while (n-- > 0) fe_square(a, a);
  times(a, &factor);
}

/* a^(p - 2). From the top, that exponent has 31 ones, a zero, 128 ones, 32 zeros, 62 ones, 0, 1. */
static void invert(fe *out, const fe *a) {
  fe ones = *a;
  for (unsigned n = 1; n < 31; n = 2 * n + 1)
    append_bits(&ones, n, &ones), append_bits(&ones, 1, a);
  *out = ones;
  for (unsigned i = 0; i < 4; i++) append_bits(out, 31 + (i == 0), &ones), append_bits(out, 1, a);
  append_bits(out, 32 + 31, &ones), append_bits(out, 31, &ones), append_bits(out, 2, a);
}
#endif

/* Makes each x and y affine, with one inversion, by Montgomery's trick: first 1 / z_i is
 * (z_0 ... z_(i-1)) / (z_0 ... z_i), and then the inverse of each such product gives the one
 * before. Needs no point to be infinity. */
static NEVER_INLINE void make_affine(point points[], size_t count) {
  fe product = ONE, inverse;
  for (point *p = points; p < points + count; p++) {
    scale(&p->x, &p->y, &product), times(&product, &p->z);
  }
  invert(&inverse, &product);
  for (point *p = points + count; p-- > points;) {
    scale(&p->x, &p->y, &inverse), times(&inverse, &p->z);
  }
}

#endif
