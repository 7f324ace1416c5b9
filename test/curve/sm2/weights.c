/* Runs the real formulas over a field whose elements are only their weights, counted in halves. So
 * no input can take a weight past the limit, since no step depends on an input. */
#include <stdint.h>
#include <stdio.h>

typedef struct {
  uint64_t halves;
} fe;

#include "curve/sm2/field.h"

enum { BASE_TABLES = 1 };
#define ENTRY {{2}, {2}}
static const fe ONE = {2}, R_SQUARED = {2};
static const affine_point BASE_TABLE[1][8] = {
    {ENTRY, ENTRY, ENTRY, ENTRY, ENTRY, ENTRY, ENTRY, ENTRY}};

static uint64_t greatest;

static void gives(fe *out, uint64_t halves) {
  if (halves > greatest) greatest = halves;
  out->halves = halves;
}

static void fe_from_integer(fe *out, const integer *a) { gives(out, 2); }
static void fe_to_integer(integer *out, const fe *a) { *out = (integer){{1}}; }
static void fe_add(fe *out, const fe *a, const fe *b) { gives(out, a->halves + b->halves); }
static void fe_sub(fe *out, const fe *a, const fe *b) { gives(out, a->halves + b->halves); }
static void fe_half(fe *out, const fe *a) { gives(out, 2 + (a->halves + 1) / 2); }
static void fe_negate_if(fe *a, uint32_t mask) {}
static void fe_mul(fe *out, const fe *a, const fe *b) { gives(out, 2); }
static void fe_square(fe *out, const fe *a) { gives(out, 2); }

#include "curve/sm2/jobs.h"

int main(void) {
  uint8_t bytes[SM2_POINT_BYTES] = {0};
  run_jobs((curve_job[]){{bytes, bytes, bytes}, {bytes, bytes, NULL}}, 2);
  printf("%g of %d", greatest / 2.0, MAX_WEIGHT);
}
