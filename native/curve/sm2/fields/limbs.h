/* The field in plain C: five signed limbs of 52 bits where a product may have 128, and otherwise
 * ten of 26. Sums and differences carry nothing. A limb of weight w is at most w 2^WIDTH in
 * magnitude. */
#ifndef AIGIS_SM2_LIMBS_H
#define AIGIS_SM2_LIMBS_H

#include "../../../common/assert.h"
#include "../../integer.h"

#ifdef CURVE_HAS_64_BITS
#define WIDTH 52
typedef int64_t limb;
typedef __int128 column;
#else
#define WIDTH 26
typedef int32_t limb;
typedef int64_t column;
#endif

/* Reducing takes one round more than there are limbs. That makes R so large that a product is
 * within 2^240 of the range from 0 to p, whatever the weights of its factors. */
enum { LIMBS = 260 / WIDTH, ROUNDS = LIMBS + 1 };

typedef struct {
  limb limbs[LIMBS];
} fe;

#include "../field.h"

#if WIDTH == 52
#include "../generated/limbs52.h"
#else
#include "../generated/limbs26.h"
#endif

static const limb LIMB_MASK = ((limb)1 << WIDTH) - 1;

_Static_assert((LIMBS * MAX_WEIGHT * MAX_WEIGHT + 4) >> (8 * sizeof(column) - 1 - 2 * WIDTH) == 0,
               "a column holds its products, what reducing adds to it, and a carry");

static inline int is_within_weight(const fe *a) {
  const limb most = (limb)MAX_WEIGHT << WIDTH;
  int within = 1;
  for (size_t i = 0; i < LIMBS; i++) within &= -most <= a->limbs[i] && a->limbs[i] <= most;
  return within;
}

static void fe_from_integer(fe *out, const integer *a) {
  *out = (fe){{0}};
  UNROLL for (unsigned bit = 0; bit < 256; bit += 26) {
    out->limbs[bit / WIDTH] |= (limb)integer_bits(a, bit, 26) << bit % WIDTH;
  }
}

static void fe_to_integer(integer *out, const fe *a) {
  column sum = 0;
  UNROLL for (unsigned word = 0, i = 0; word < 8; word++, sum >>= 32) {
    for (; i < LIMBS && WIDTH * i < 32 * (word + 1); i++) {
      sum += (column)a->limbs[i] << WIDTH * i % 32;
    }
    out->words[word] = (uint32_t)sum;
  }
}

static ALWAYS_INLINE void fe_add(fe *out, const fe *a, const fe *b) {
  UNROLL for (size_t i = 0; i < LIMBS; i++) out->limbs[i] = a->limbs[i] + b->limbs[i];
}

static ALWAYS_INLINE void fe_sub(fe *out, const fe *a, const fe *b) {
  UNROLL for (size_t i = 0; i < LIMBS; i++) out->limbs[i] = a->limbs[i] - b->limbs[i];
}

/* Each limb hands its low bit down. The lowest one's is worth 1/2 = (p + 1) / 2. */
static ALWAYS_INLINE void fe_half(fe *out, const fe *a) {
  limb odd = -(a->limbs[0] & 1);
  __asm__("" : "+r"(odd));
  UNROLL for (size_t i = 0; i < LIMBS; i++) {
    const limb from_above = i + 1 < LIMBS ? (a->limbs[i + 1] & 1) << (WIDTH - 1) : 0;
    out->limbs[i] = (a->limbs[i] >> 1) + from_above + (odd & P_PLUS_1[i] / 2);
  }
}

static ALWAYS_INLINE void fe_negate_if(fe *a, uint32_t mask) {
  const limb sign = (int32_t)mask;
  UNROLL for (size_t i = 0; i < LIMBS; i++) a->limbs[i] = (a->limbs[i] ^ sign) - sign;
}

/* Column k of a b. A square has each product of two different limbs twice. */
static ALWAYS_INLINE column column_of(size_t k, const fe *a, const fe *b, int is_square) {
  column sum = 0;
  UNROLL for (size_t i = 0; i < LIMBS; i++) {
    const size_t j = k - i;
    if (j >= LIMBS || (is_square && i > j)) continue;
    sum += (column)((is_square && i < j ? 2 : 1) * a->limbs[i]) * b->limbs[j];
  }
  return sum;
}

/* Montgomery's reduction, a column at a time. Since p = -1 modulo 2^WIDTH, adding m p clears a limb
 * m: the limb is dropped, and m (p + 1) goes to the columns above it. */
static ALWAYS_INLINE void montgomery(fe *out, const fe *a, const fe *b, int is_square) {
  ASSERT(is_within_weight(a) && is_within_weight(b));
  limb low[ROUNDS + LIMBS];
  column sum = 0;
  UNROLL for (size_t k = 0; k < ROUNDS + LIMBS; k++, sum >>= WIDTH) {
    sum += column_of(k, a, b, is_square);
    UNROLL for (size_t i = 1; i < LIMBS; i++) {
      if (k - i < ROUNDS) sum += (column)low[k - i] * P_PLUS_1[i];
    }
    low[k] = k + 1 < ROUNDS + LIMBS ? (limb)(sum & LIMB_MASK) : (limb)sum;
  }
  UNROLL for (size_t i = 0; i < LIMBS; i++) out->limbs[i] = low[ROUNDS + i];
}

static NEVER_INLINE void fe_mul(fe *out, const fe *a, const fe *b) { montgomery(out, a, b, 0); }

static NEVER_INLINE void fe_square(fe *out, const fe *a) { montgomery(out, a, a, 1); }

#endif
