/* Runs SM2 and its field. FIELD names the file that ships them, and SM2 the function. */
#include FIELD

#include "../records.h"

/* The order is that of OPERATIONS in fields.ts. */
enum { JOBS, IS_POINT, IS_SCALAR, ENTER, LEAVE, ADD, SUB, HALF, NEGATE, MUL, SQUARE, INVERT };

static uint8_t *from_slot(record *r, size_t slot) { return (uint8_t *)&r->slots + 48 * slot; }

/* Slot 0 has the scalar, and slot 2 starts the point. The result overwrites the scalar. `word` is
 * set for the base point. */
static void run_batch(record r[], size_t count) {
  curve_job jobs[CURVE_MAX_JOBS] = {{0}};
  for (size_t i = 0; i < count; i++) {
    uint8_t *scalar = from_slot(&r[i], 0);
    jobs[i] = (curve_job){scalar, scalar, r[i].word ? NULL : from_slot(&r[i], 2)};
  }
  SM2(jobs, count);
}

/* Each output replaces one of its inputs, which the interface allows. */
static void run_one(unsigned operation, record *r) {
  fe a, b, inverse;
  integer value;
  uint8_t encoded[SM2_POINT_BYTES];
  memcpy(encoded, from_slot(r, 0), sizeof encoded);
  memcpy(&a, r->slots[0], sizeof a), memcpy(&b, r->slots[1], sizeof b);
  memcpy(&value, r->slots[0], sizeof value);

  if (operation == IS_POINT) r->word = sm2_is_point(encoded);
  if (operation == IS_SCALAR) r->word = sm2_is_scalar(r->slots[0]);
  if (operation == ENTER) enter_field(&a, &value);
  if (operation == LEAVE) leave_field(&value, &a);
  if (operation == ADD) fe_add(&a, &a, &b);
  if (operation == SUB) fe_sub(&a, &a, &b);
  if (operation == HALF) fe_half(&a, &a);
  if (operation == NEGATE) fe_negate_if(&a, r->word);
  if (operation == MUL) fe_mul(&a, &a, &b);
  if (operation == SQUARE) fe_square(&a, &a);
  if (operation == INVERT) invert(&inverse, &a), a = inverse;

  memcpy(r->slots[0], &a, sizeof a);
  if (operation == LEAVE) memcpy(r->slots[0], &value, sizeof value);
}
