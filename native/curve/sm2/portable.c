/* SM2 in plain C, and the checks of its inputs, which every backend uses. */
#include "fields/limbs.h"

#include "jobs.h"

void sm2_portable(const curve_job jobs[], size_t count) {
  run_jobs(jobs, count);
  wipe_below();
}

/* The group's order is prime, so every point of the curve generates it. */
bool sm2_is_point(const uint8_t point[SM2_POINT_BYTES]) {
  integer x, y, rest;
  read_integer(&x, point + X_START), read_integer(&y, point + Y_START);
  if (point[0] != UNCOMPRESSED) return false;
  if (!subtract(&rest, &x, &PRIME) || !subtract(&rest, &y, &PRIME)) return false;

  affine_point p;
  fe sum;
  enter_field(&p.x, &x), enter_field(&p.y, &y);
  fe_square(&sum, &p.x);
  for (int i = 0; i < 3; i++) fe_sub(&sum, &sum, &ONE);
  fe_mul(&sum, &sum, &p.x), fe_add(&sum, &sum, &CURVE_B);
  fe_square(&p.y, &p.y), fe_sub(&sum, &sum, &p.y);
  leave_field(&rest, &sum);
  return zero_mask(&rest);
}

static NEVER_INLINE bool is_nonzero(const uint8_t scalar[32]) {
  integer k;
  read_integer(&k, scalar), reduce_modulo(&k, &ORDER);
  return ~zero_mask(&k) & 1;
}

bool sm2_is_scalar(const uint8_t scalar[32]) {
  bool nonzero = is_nonzero(scalar);
  wipe_below();
  declassify(&nonzero, sizeof nonzero);
  return nonzero;
}
