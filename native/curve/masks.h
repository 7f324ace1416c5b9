/* Masks, which let a secret choose with no branch. */
#ifndef AIGIS_CURVE_MASKS_H
#define AIGIS_CURVE_MASKS_H

#include "../common/secret.h"
#include "integer.h"

/* All ones for 1, and zero for 0. */
static inline uint32_t bit_mask(uint32_t bit) { return opaque(0 - opaque(bit)); }

/* All ones if a is zero, and otherwise zero. */
static inline uint32_t zero_mask(const integer *a) {
  uint32_t any = 0;
  for (size_t i = 0; i < 8; i++) any |= a->words[i];
  return ~nonzero_mask(any);
}

#endif
