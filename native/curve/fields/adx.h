/* The field for x86-64 with BMI2 and ADX: four full words.
 * A reduced value is below 2^255 + 2^23, and a loose one is anything below 2^256. */
#ifndef AIGIS_CURVE_ADX_H
#define AIGIS_CURVE_ADX_H

#include "../../common/assert.h"
#include "../x86/words.h"

typedef uint32_t fe_mask;

#include "../field.h"

static inline int is_reduced(const fe *a) {
  const uint64_t *w = a->limbs;
  return w[3] >> 63 == 0 || (w[3] << 1 | w[2] | w[1] | w[0] >> 23) == 0;
}

static inline void fe_from_integer(fe *out, const integer *a) { join_words(out, a); }

static inline void fe_to_integer(integer *out, const fe *a) { split_words(out, a); }

/* A sum that reaches 2^256 = 38 leaves less than 2^24, so adding the 38 carries no further. */
static ALWAYS_INLINE void fe_add(fe *out, const fe *a, const fe *b) {
  ASSERT(is_reduced(a) && is_reduced(b));
  uint64_t t[4] = {a->limbs[0], a->limbs[1], a->limbs[2], a->limbs[3]}, wrap;
  __asm__("add %[b0], %[t0]; adc %[b1], %[t1]; adc %[b2], %[t2]; adc %[b3], %[t3];"
          "sbb %k[wrap], %k[wrap]; and $38, %k[wrap];"
          "add %[wrap], %[t0]"
          : T("+&r", t), [wrap] "=r"(wrap)
          : B("m", b->limbs)
          : "cc");
  store(out, t);
}

/* A difference that borrows 2^256 = 38 leaves more than 2^254, which can give the 38 back. */
static ALWAYS_INLINE void fe_sub(fe *out, const fe *a, const fe *b) {
  ASSERT(is_reduced(a) && is_reduced(b));
  uint64_t t[4] = {a->limbs[0], a->limbs[1], a->limbs[2], a->limbs[3]}, wrap;
  __asm__("sub %[b0], %[t0]; sbb %[b1], %[t1]; sbb %[b2], %[t2]; sbb %[b3], %[t3];"
          "sbb %k[wrap], %k[wrap]; and $38, %k[wrap];"
          "sub %[wrap], %[t0]; sbb $0, %[t1]; sbb $0, %[t2]; sbb $0, %[t3]"
          : T("+&r", t), [wrap] "=r"(wrap)
          : B("m", b->limbs)
          : "cc");
  store(out, t);
}

/* The bits from 2^255 up enter at the bottom, times 19. Needs top <= 2^17. */
static ALWAYS_INLINE void fold(fe *out, uint64_t top, uint64_t t[4]) {
  __asm__("add %[t3], %[t3]; adc %[top], %[top]; shr %[t3]; imul $19, %[top];"
          "add %[top], %[t0]; adc $0, %[t1]; adc $0, %[t2]; adc $0, %[t3]"
          : T("+r", t), [top] "+r"(top)
          :
          : "cc");
  store(out, t);
}

/* 2^256 = 38 */
static ALWAYS_INLINE void reduce(fe *out, uint64_t product[8]) {
  uint64_t top;
  ADD_ROW(top, product, 38, "r", product + 4);
  fold(out, top, product);
}

static ALWAYS_INLINE void fe_scale_add(fe *out, uint32_t k, const fe *a, const fe *b) {
  uint64_t t[4] = {b->limbs[0], b->limbs[1], b->limbs[2], b->limbs[3]}, top;
  ADD_ROW(top, t, k, "m", a->limbs);
  fold(out, top, t);
}

static ALWAYS_INLINE void fe_mul(fe *out, const fe *a, const fe *b) {
  uint64_t product[8];
  multiply_words(product, a, b);
  reduce(out, product);
}

static ALWAYS_INLINE void fe_square(fe *out, const fe *a) {
  uint64_t product[8];
  square_words(product, a);
  reduce(out, product);
}

/* CMOV reads its operand, and takes the same time, whatever the condition. */
static ALWAYS_INLINE void fe_select(fe *out, fe_mask mask, const fe *a, const fe *b) {
  uint64_t t[4] = {a->limbs[0], a->limbs[1], a->limbs[2], a->limbs[3]};
  __asm__("test %[mask], %[mask];"
          "cmovz %[b0], %[t0]; cmovz %[b1], %[t1]; cmovz %[b2], %[t2]; cmovz %[b3], %[t3]"
          : T("+&r", t)
          : [mask] "r"(mask), B("m", b->limbs)
          : "cc");
  store(out, t);
}

#include "in_turn.h"

#endif
