/* X25519 over the field that was included first. The including file calls `run_jobs`, and then
 * wipes the stack below it. */
#ifndef AIGIS_CURVE_JOBS_H
#define AIGIS_CURVE_JOBS_H

#include "../common/assert.h"
#include "comb.h"
#include "ladder.h"
#include "x25519.h"

/* RFC 7748's decodeScalar25519. */
static void decode_scalar(integer *k, const uint8_t bytes[32]) {
  integer_decode(k, bytes);
  k->words[0] &= ~7u;
  k->words[7] |= 1u << 30;
}

static void canonical(integer *out, const fe *a) {
  fe_to_integer(out, a);
  integer_reduce(out);
}

/* RFC 7748 has x / 0 = 0. As 0 / 1, it cannot turn the product of all the denominators to zero. */
static void replace_infinity(fraction *p) {
  integer z;
  fe one;
  canonical(&z, &p->z), fe_set(&one, 1);
  const uint32_t infinite = zero_mask(&z);
  fe_select(&p->x, infinite, &p->z, &p->x), fe_select(&p->z, infinite, &one, &p->z);
}

static NEVER_INLINE void multiply(fraction *out, const curve_job *job) {
  integer k, u;
  decode_scalar(&k, job->scalar);
  if (job->point) {
    integer_decode(&u, job->point);
    ladder(out, &k, &u);
    replace_infinity(out);
  } else {
    comb(out, &k); /* no clamped scalar is a multiple of the base point's order */
  }
}

/* Montgomery's trick: x_i / z_i = (x_i z_0 ... z_(i-1)) / (z_0 ... z_i), and the inverse of each
 * such product gives that of the one before. */
static NEVER_INLINE void divide_all(const curve_job jobs[], fraction points[], size_t count) {
  fe product, inverse;
  integer value;
  fe_set(&product, 1);
  for (fraction *p = points; p < points + count; p++) {
    fe_mul2(&p->x, &p->x, &product, &product, &product, &p->z);
  }
  canonical(&value, &product);
  integer_invert(&value);
  fe_from_integer(&inverse, &value);

  for (size_t i = count; i-- > 0;) {
    fraction *p = &points[i];
    fe_mul2(&p->x, &p->x, &inverse, &inverse, &inverse, &p->z);
    canonical(&value, &p->x);
    integer_encode(jobs[i].out, &value);
  }
}

typedef void multiplier(fraction points[], const curve_job jobs[], size_t count);

static inline void one_by_one(fraction points[], const curve_job jobs[], size_t count) {
  for (size_t i = 0; i < count; i++) multiply(&points[i], &jobs[i]);
}

static NEVER_INLINE void run_jobs(multiplier *multiply_all, const curve_job jobs[], size_t count) {
  ASSERT(count <= CURVE_MAX_JOBS);
  fraction points[CURVE_MAX_JOBS];
  multiply_all(points, jobs, count);
  divide_all(jobs, points, count);
}

/* More than `run_jobs` takes with any compiler that is tested. */
enum { STACK_BYTES = CURVE_MAX_JOBS * sizeof(fraction) + 3072 };

static NEVER_INLINE __attribute__((unused)) void wipe_below(void) {
  uint8_t stack[STACK_BYTES];
  wipe(stack, sizeof stack);
}

#endif
