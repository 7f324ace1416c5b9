/* Eight elements modulo p = 2^255 - 19, one in each lane, in five limbs of 51 bits.
 *
 * The multiplier reads 52 bits, so not even a sum can be a factor until it is carried. A product is
 * therefore left as it falls, and one round of carries serves both it and the sum that follows. */
#ifndef AIGIS_CURVE_IFMA_FIELD_H
#define AIGIS_CURVE_IFMA_FIELD_H

#include "../../common/ifma.h"

typedef struct {
  lanes limbs[5];
} elements;

static const uint64_t LIMB_MASK = (UINT64_C(1) << 51) - 1;

/* Takes any limbs; gives limbs below 2^51 + 2^18. */
static ALWAYS_INLINE elements carried(elements a) {
  elements out;
  out.limbs[0] = plus_low(a.limbs[0] & LIMB_MASK, a.limbs[4] >> 51, in_every_lane(19));
  UNROLL for (int i = 1; i < 5; i++) {
    out.limbs[i] = (a.limbs[i] & LIMB_MASK) + (a.limbs[i - 1] >> 51);
  }
  return out;
}

/* Needs limbs below 2^52; gives limbs below 267 * 2^52. The high half of a product weighs twice a
 * unit of the next column. Columns from the fifth up come round to the bottom, times 19. */
static ALWAYS_INLINE elements product(elements a, elements b) {
  elements out;
  UNROLL for (int k = 9; k >= 0; k--) {
    lanes low = {0}, high = {0};
    UNROLL for (int i = 0; i < 5; i++) {
      if (i <= k && k - i < 5) low = plus_low(low, a.limbs[i], b.limbs[k - i]);
      if (i < k && k - i <= 5) high = plus_high(high, a.limbs[i], b.limbs[k - 1 - i]);
    }
    const lanes column = low + (high + high);
    if (k < 5)
      out.limbs[k] += column;
    else
      out.limbs[k - 5] = (column << 4) + (column << 1) + column;
  }
  return out;
}

/* a + b, but a - b in the lanes of `negative`. Needs limbs below 2^61 - 2^15, since it takes b
 * from 2^10 p. */
static ALWAYS_INLINE elements signed_sum(elements a, uint8_t negative, elements b) {
  UNROLL for (int i = 0; i < 5; i++) {
    const uint64_t multiple = (LIMB_MASK - (i ? 0 : 18)) << 10;
    a.limbs[i] += choose(negative, multiple - b.limbs[i], b.limbs[i]);
  }
  return a;
}

static ALWAYS_INLINE elements reordered(elements a, lanes order) {
  UNROLL for (int i = 0; i < 5; i++) a.limbs[i] = reorder(a.limbs[i], order);
  return a;
}

static ALWAYS_INLINE elements chosen(uint8_t which, elements a, elements b) {
  UNROLL for (int i = 0; i < 5; i++) a.limbs[i] = choose(which, a.limbs[i], b.limbs[i]);
  return a;
}

#endif
