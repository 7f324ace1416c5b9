/* The two faults of a random source that show at once: it gives nothing, or the same again. */
#ifndef AIGIS_M4_FRESH_H
#define AIGIS_M4_FRESH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Every seed, and every half of a hybrid's coins, is a whole number of these. */
enum { PIECE_BYTES = 32 };

/* Whether any piece is all zeros, or all ones as erased flash is. */
bool has_blank_piece(const uint8_t *bytes, size_t length);

/* False if a piece is blank, or the draw starts as the last one did. `*last` is a hash of that
 * start, which gives none of it away, and may be anything at first. */
bool is_fresh(uint64_t *last, const uint8_t *draw, size_t length);

#endif
