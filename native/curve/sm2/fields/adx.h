/* The field for x86-64 with BMI2 and ADX: four full words, and R = 2^256. Every element is below p,
 * whatever its weight. */
#ifndef AIGIS_SM2_ADX_H
#define AIGIS_SM2_ADX_H

#include "../../x86/words.h"

#include "../field.h"

#include "../generated/words64.h"

static const uint64_t MINUS_P[4] = {1, UINT32_MAX, 0, (uint64_t)1 << 32};

static inline void fe_from_integer(fe *out, const integer *a) { join_words(out, a); }

static inline void fe_to_integer(integer *out, const fe *a) { split_words(out, a); }

/* Adds p if the carry flag is set. With m all ones, p's words are m, m << 32, m and m less bit 32.
 */
#define ADD_P_ON_CARRY                                                                             \
  "sbb %[m], %[m]; mov %[m], %[m1]; shl $32, %[m1]; mov %[m], %[m3]; btr $32, %[m3];"              \
  "add %[m], %[t0]; adc %[m1], %[t1]; adc %[m], %[t2]; adc %[m3], %[t3];"
#define MASKS(w) [m] "=&r"((w)[0]), [m1] "=&r"((w)[1]), [m3] "=&r"((w)[2])

/* out = t + b modulo p. Needs t < p and b <= p. Then t + 2^256 - p still fits, and adding b to that
 * carries just if t + b >= p. */
#define ADD_MODULO(out, t, kind, b)                                                                \
  do {                                                                                             \
    uint64_t masks[3];                                                                             \
    __asm__("add $1, %[t0]; adc %[b1], %[t1]; adc $0, %[t2]; adc %[b3], %[t3]"                     \
            : T("+&r", t)                                                                          \
            : [b1] "m"(MINUS_P[1]), [b3] "m"(MINUS_P[3])                                           \
            : "cc");                                                                               \
    __asm__("add %[b0], %[t0]; adc %[b1], %[t1]; adc %[b2], %[t2]; adc %[b3], %[t3];"              \
            "cmc;" ADD_P_ON_CARRY                                                                  \
            : T("+&r", t), MASKS(masks)                                                            \
            : B(kind, b)                                                                           \
            : "cc");                                                                               \
    store(out, t);                                                                                 \
  } while (0)

static ALWAYS_INLINE void fe_add(fe *out, const fe *a, const fe *b) {
  uint64_t t[4] = {a->limbs[0], a->limbs[1], a->limbs[2], a->limbs[3]};
  ADD_MODULO(out, t, "m", b->limbs);
}

static ALWAYS_INLINE void fe_sub(fe *out, const fe *a, const fe *b) {
  uint64_t t[4] = {a->limbs[0], a->limbs[1], a->limbs[2], a->limbs[3]}, masks[3];
  __asm__("sub %[b0], %[t0]; sbb %[b1], %[t1]; sbb %[b2], %[t2]; sbb %[b3], %[t3];" ADD_P_ON_CARRY
          : T("+&r", t), MASKS(masks)
          : B("m", b->limbs)
          : "cc");
  store(out, t);
}

/* Adding p makes an odd value even, and its carry is the half's top bit. */
static ALWAYS_INLINE void fe_half(fe *out, const fe *a) {
  uint64_t t[4] = {a->limbs[0], a->limbs[1], a->limbs[2], a->limbs[3]}, masks[3];
  __asm__("bt $0, %[t0];" ADD_P_ON_CARRY "rcr %[t3]; rcr %[t2]; rcr %[t1]; rcr %[t0]"
          : T("+&r", t), MASKS(masks)
          :
          : "cc");
  store(out, t);
}

/* p - a is the complement of a + 2^256 - p - 1. */
static ALWAYS_INLINE void fe_negate_if(fe *a, uint32_t mask) {
  const uint64_t sign = (uint64_t)(int32_t)mask;
  uint64_t t[4] = {a->limbs[0], a->limbs[1], a->limbs[2], a->limbs[3]};
  __asm__("add %[b1], %[t1]; adc $0, %[t2]; adc %[b3], %[t3]"
          : T("+&r", t)
          : [b1] "r"(sign & MINUS_P[1]), [b3] "r"(sign & MINUS_P[3])
          : "cc");
  UNROLL for (size_t i = 0; i < 4; i++) t[i] ^= sign;
  store(a, t);
}

/* Montgomery's reduction. Since p = -1 modulo 2^64, a round turns the words (m, x, y, z) into
 * (x, y, z, 0) + m (p + 1) / 2^64, which is (x, y, z, m) - m (2^32 - 1) - m 2^160. Four rounds
 * leave at most p of the product's lower half, and its upper half is below p. */
static ALWAYS_INLINE void reduce(fe *out, uint64_t product[8]) {
  uint64_t *t = product, low, high;
  UNROLL for (size_t i = 0; i < 4; i++) {
    __asm__("mulx %[b1], %[low], %[high]; sub %[low], %[x]; sbb %[high], %[y];"
            "mulx %[b3], %[low], %[high]; sbb %[low], %[z]; sbb %[high], %[m]"
            : [m] "+&d"(t[i]), [x] "+&r"(t[(i + 1) % 4]), [y] "+&r"(t[(i + 2) % 4]),
              [z] "+&r"(t[(i + 3) % 4]), [low] "=&r"(low), [high] "=&r"(high)
            : [b1] "m"(MINUS_P[1]), [b3] "m"(MINUS_P[3])
            : "cc");
  }
  ADD_MODULO(out, product + 4, "r", product);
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

#endif
