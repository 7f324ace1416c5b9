/* SHAKE256("aigis-kem random" || purpose || key || more). Stored seeds depend on every detail. */
#ifndef AIGIS_M4_RANDOM_SHAKE_H
#define AIGIS_M4_RANDOM_SHAKE_H

#include "../../common/secret.h"
#include "../stream.h"
#include "fresh.h"

typedef enum { FOR_CHECK, FOR_NEXT_SEED, FOR_OUTPUT, FOR_LAST_DRAW } purpose;

/* Needs more_bytes <= PIECE_BYTES. */
static inline void shake_open(hash_stream *stream, purpose purpose, const uint8_t key[PIECE_BYTES],
                              const void *more, size_t more_bytes) {
  enum { LABEL_BYTES = 16 };
  uint8_t input[LABEL_BYTES + 1 + 2 * PIECE_BYTES];
  uint8_t *end = append(input, (const uint8_t *)"aigis-kem random", LABEL_BYTES);
  *end++ = (uint8_t)purpose;
  end = append(end, key, PIECE_BYTES);
  if (more_bytes > 0) end = append(end, more, more_bytes);
  sponge_open(stream, HASH_PRF, input, (size_t)(end - input));
}

#endif
