/* X25519 for x86-64: MULX and ADX for one job, and vectors for ladders that run side by side. */
#include <immintrin.h>

#include "../fields/adx.h"

#define WIDE_COMB
#include "../jobs.h"
#include "ladders.h"

static const uint8_t BASE_POINT[32] = {9};

/* Does the jobs whose places are in `which`, as many as there are ladders. */
static void side_by_side(ladders_function *ladders, size_t count, fraction points[],
                         const curve_job jobs[], const size_t which[]) {
  integer k[4], u[4], x[4], z[4];
  for (size_t i = 0; i < count; i++) {
    const curve_job *job = &jobs[which[i]];
    decode_scalar(&k[i], job->scalar);
    integer_decode(&u[i], job->point ? job->point : BASE_POINT);
  }
  ladders(x, z, k, u);
  for (size_t i = 0; i < count; i++) {
    fraction *p = &points[which[i]];
    integer_reduce(&x[i]), fe_from_integer(&p->x, &x[i]);
    integer_reduce(&z[i]), fe_from_integer(&p->z, &z[i]);
    replace_infinity(p);
  }
}

static void in_fours(fraction points[], const curve_job jobs[], size_t count) {
  size_t waiting[4], n = 0;
  for (size_t i = 0; i < count; i++) {
    if (jobs[i].point)
      waiting[n++] = i;
    else
      multiply(&points[i], &jobs[i]);
    if (n == 4) side_by_side(four_ladders, 4, points, jobs, waiting), n = 0;
  }
  if (n == 3) waiting[3] = waiting[2], side_by_side(four_ladders, 4, points, jobs, waiting), n = 0;
  while (n-- > 0) multiply(&points[waiting[n]], &jobs[waiting[n]]);
}

/* The second ladder costs nothing, so beside a ladder a public key needs no comb. */
static void in_pairs(fraction points[], const curve_job jobs[], size_t count) {
  for (size_t i = 0; i < count; i += 2) {
    const size_t pair[2] = {i, i + 1 < count ? i + 1 : i};
    if (jobs[pair[0]].point || jobs[pair[1]].point)
      side_by_side(two_ladders, 2, points, jobs, pair);
    else
      one_by_one(points + i, jobs + i, 1 + pair[1] - i);
  }
}

static void run_and_wipe(multiplier *multiply_all, const curve_job jobs[], size_t count) {
  run_jobs(multiply_all, jobs, count);
  _mm256_zeroall(); /* a signal or the dynamic linker may save registers on the stack later */
  wipe_below();
}

void x25519_adx(const curve_job jobs[], size_t count) { run_and_wipe(in_fours, jobs, count); }

void x25519_ifma(const curve_job jobs[], size_t count) { run_and_wipe(in_pairs, jobs, count); }
