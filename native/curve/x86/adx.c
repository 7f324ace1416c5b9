/* X25519 for x86-64: MULX and ADX for one job, and AVX2 for ladders that come four at a time. */
#include <immintrin.h>

#include "../fields/adx.h"

#define WIDE_COMB
#include "../jobs.h"
#include "four_ladders.h"

static void multiply_four(fraction points[], const curve_job jobs[], const size_t which[4]) {
  integer k[4], u[4], x[4], z[4];
  for (size_t i = 0; i < 4; i++) {
    decode_scalar(&k[i], jobs[which[i]].scalar);
    integer_decode(&u[i], jobs[which[i]].point);
  }
  four_ladders(x, z, k, u);
  for (size_t i = 0; i < 4; i++) {
    fraction *p = &points[which[i]];
    integer_reduce(&x[i]), fe_from_integer(&p->x, &x[i]);
    integer_reduce(&z[i]), fe_from_integer(&p->z, &z[i]);
    replace_infinity(p);
  }
}

static void multiply_all(fraction points[], const curve_job jobs[], size_t count) {
  size_t waiting[4], n = 0;
  for (size_t i = 0; i < count; i++) {
    if (jobs[i].point)
      waiting[n++] = i;
    else
      multiply(&points[i], &jobs[i]);
    if (n == 4) multiply_four(points, jobs, waiting), n = 0;
  }
  if (n == 3) waiting[3] = waiting[2], multiply_four(points, jobs, waiting), n = 0;
  while (n-- > 0) multiply(&points[waiting[n]], &jobs[waiting[n]]);
}

void x25519_adx(const curve_job jobs[], size_t count) {
  run_jobs(multiply_all, jobs, count);
  _mm256_zeroall(); /* a signal or the dynamic linker may save registers on the stack later */
  wipe_below();
}
