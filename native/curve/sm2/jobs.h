/* SM2's Diffie-Hellman over the field that was included first. The including file calls `run_jobs`,
 * and then wipes the stack below it. */
#ifndef AIGIS_SM2_JOBS_H
#define AIGIS_SM2_JOBS_H

#include "../../common/assert.h"
#include "multiply.h"
#include "sm2.h"

enum { UNCOMPRESSED = 0x04, X_START = 1, Y_START = 33 };

static void read_coordinate(fe *out, const uint8_t bytes[32]) {
  integer value;
  read_integer(&value, bytes), enter_field(out, &value);
}

static void write_coordinate(uint8_t bytes[32], const fe *a) {
  integer value;
  leave_field(&value, a), write_integer(bytes, &value);
}

static NEVER_INLINE void multiply_job(point *out, const curve_job *job) {
  if (job->point) {
    affine_point p;
    odd_multiples table;
    read_coordinate(&p.x, job->point + X_START), read_coordinate(&p.y, job->point + Y_START);
    make_table(table, &p);
    multiply(out, job->scalar, (const odd_multiples *)&table, 1, DIGITS);
  } else {
    multiply(out, job->scalar, BASE_TABLE, BASE_TABLES, DIGITS / BASE_TABLES);
  }
}

static NEVER_INLINE void run_jobs(const curve_job jobs[], size_t count) {
  ASSERT(count <= CURVE_MAX_JOBS);
  point products[CURVE_MAX_JOBS];
  for (size_t i = 0; i < count; i++) multiply_job(&products[i], &jobs[i]);
  make_affine(products, count);
  for (size_t i = 0; i < count; i++) {
    uint8_t *out = jobs[i].out;
    if (jobs[i].point) {
      write_coordinate(out, &products[i].x);
    } else {
      out[0] = UNCOMPRESSED;
      write_coordinate(out + X_START, &products[i].x);
      write_coordinate(out + Y_START, &products[i].y);
    }
  }
}

/* More than `run_jobs` takes with any compiler that is tested. */
static NEVER_INLINE void wipe_below(void) {
  uint8_t stack[CURVE_MAX_JOBS * sizeof(point) + 4096];
  wipe(stack, sizeof stack);
}

#endif
