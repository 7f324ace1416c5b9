/* Runs X25519 and its field. FIELD names the file that ships them, and X25519 the function. */
#include FIELD

#include "../../native/common/assert.h"
#include "../../native/curve/x25519.h"
#include "records.h"

#ifdef AIGIS_CURVE_AVX2_H
/* A slot has ten 32-bit limbs. They go to every lane, and come back from each lane in turn. */
enum { LANES = 4 };
static size_t lane;

static void load_slot(fe *out, const uint8_t *slot) {
  for (size_t i = 0; i < 10; i++) out->limbs[i] = _mm256_set1_epi64x(((const uint32_t *)slot)[i]);
}

static void store_slot(uint8_t *slot, const fe *a) {
  for (size_t i = 0; i < 10; i++) {
    ASSERT(a->limbs[i][lane] >> 32 == 0);
    ((uint32_t *)slot)[i] = (uint32_t)a->limbs[i][lane];
  }
}

#define MASK(word) _mm256_set1_epi64x((int32_t)(word))
#else
enum { LANES = 1 };
static size_t lane;

static void load_slot(fe *out, const uint8_t *slot) { memcpy(out, slot, sizeof *out); }

static void store_slot(uint8_t *slot, const fe *a) { memcpy(slot, a, sizeof *a); }

#define MASK(word) (word)
#endif

/* The order is that of OPERATIONS in fields.ts. */
enum {
  JOBS,
  ITERATE,
  LOW_ORDER,
  REDUCE,
  INVERT,
  FROM,
  TO,
  ADD,
  SUB,
  SCALE,
  MUL,
  MUL2,
  SQUARE2,
  SELECT
};

/* The slots are the scalar, which becomes the result, and the point. `word` is set for the base
 * point. */
static void run_batch(record r[], size_t count) {
  curve_job jobs[CURVE_MAX_JOBS] = {{0}};
  for (size_t i = 0; i < count; i++) {
    jobs[i] = (curve_job){r[i].slots[0], r[i].slots[0], r[i].word ? NULL : r[i].slots[1]};
  }
  X25519(jobs, count);
}

/* RFC 7748, section 5.2. */
static void iterate(uint8_t k[32], uint8_t u[32], uint32_t times) {
  for (uint8_t result[32]; times > 0; times--) {
    const curve_job job = {result, k, u}, jobs[4] = {job, job, job, job};
    X25519(jobs, LANES);
    memcpy(u, k, 32), memcpy(k, result, 32);
  }
}

/* Each output replaces one of its inputs, which the interface allows. */
static void run_on_elements(unsigned operation, record *r) {
  fe s[4], *a = &s[0], *b = &s[1], *c = &s[2], *d = &s[3];
  integer values[LANES];
  for (size_t i = 0; i < 4; i++) load_slot(&s[i], r->slots[i]);
  for (size_t i = 0; i < LANES; i++) memcpy(&values[i], r->slots[0], sizeof(integer));
  lane = (lane + 1) % LANES;

  if (operation == FROM) fe_from_integer(a, values);
  if (operation == TO) fe_to_integer(values, a);
  if (operation == ADD) fe_add(a, a, b);
  if (operation == SUB) fe_sub(a, a, b);
  if (operation == SCALE) fe_scale_add(a, r->word, a, b);
  if (operation == MUL) fe_mul(a, a, b);
  if (operation == MUL2) fe_mul2(a, a, b, d, c, d);
  if (operation == SQUARE2) fe_square2(a, a, d, d);
  if (operation == SELECT) fe_select(a, MASK(r->word), a, b);

  for (size_t i = 0; i < 4; i++) store_slot(r->slots[i], &s[i]);
  if (operation == TO) memcpy(r->slots[0], &values[lane], sizeof(integer));
}

static void run_one(unsigned operation, record *r) {
  if (operation == ITERATE)
    iterate(r->slots[0], r->slots[1], r->word);
  else if (operation == LOW_ORDER)
    r->word = !x25519_is_point(r->slots[0]);
  else if (operation == REDUCE)
    integer_reduce((integer *)r->slots[0]);
  else if (operation == INVERT)
    integer_invert((integer *)r->slots[0]);
  else
    run_on_elements(operation, r);
}
