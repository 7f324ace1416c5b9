/* The two faults of a random source that show at once: it gives nothing, or the same again. */
#ifndef AIGIS_M4_FRESH_H
#define AIGIS_M4_FRESH_H

#include <stdbool.h>

#include "../../common/secret.h"

/* Every seed, and every half of a hybrid's coins, is a whole number of these. */
enum { PIECE_BYTES = 32 };

/* Whether any piece is all zeros, or all ones as erased flash is. */
static inline bool has_blank_piece(const uint8_t *bytes, size_t length) {
  uint32_t all_mixed = ~0u;
  for (size_t piece = 0; piece < length; piece += PIECE_BYTES) {
    uint8_t ones = 0, zeros = 0;
    for (size_t i = piece; i < piece + PIECE_BYTES; i++) ones |= bytes[i], zeros |= ~bytes[i];
    all_mixed &= nonzero_mask(ones) & nonzero_mask(zeros);
  }
  return !all_mixed;
}

/* False if a piece is blank, or the draw starts as the last one did. `*last` is a hash of that
 * start, which gives none of it away, and may be anything at first. */
bool is_fresh(uint64_t *last, const uint8_t *draw, size_t length);

#endif
