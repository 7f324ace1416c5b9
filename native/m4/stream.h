/* The output of a hash function, read a piece at a time. Lengths read are multiples of 8. */
#ifndef AIGIS_M4_STREAM_H
#define AIGIS_M4_STREAM_H

#include "../kem/context.h"

enum { KECCAK_LANES = 25, SM3_DIGEST_BYTES = 32, SHORT_INPUT_BYTES = SEED_BYTES + 2 };

/* A lane's even and odd bits, each rotated right as generated/lanes.inc lists. */
typedef struct {
  uint32_t even, odd;
} keccak_lane;

typedef struct {
  union {
    keccak_lane lanes[KECCAK_LANES];
    struct {
      uint32_t digest[SM3_DIGEST_BYTES / 4];
      uint8_t copy[SHORT_INPUT_BYTES];
      const uint8_t *input;
      size_t input_bytes, bytes_read;
    };
  };
  uint8_t rate, lanes_read; /* the rate is in lanes, and 0 for the SM3 suite's KDF */
} hash_stream;

void sponge_open(hash_stream *s, hash_function function, const uint8_t *in, size_t length);
void sponge_open_short(hash_stream *s, hash_function function, uint8_t *in, size_t length);
void sponge_read(hash_stream *s, uint8_t *out, size_t length);

WITH_ITS_ROWS void kdf_open(hash_stream *s, const uint8_t *in, size_t length);
WITH_ITS_ROWS void kdf_read(hash_stream *s, uint8_t *out, size_t length);

/* An input of more than SHORT_INPUT_BYTES must stay put until the last read. */
static inline void stream_open(hash_stream *stream, hash_suite suite, hash_function function,
                               const uint8_t *in, size_t length) {
  if (suite == SUITE_SM3)
    kdf_open(stream, in, length);
  else
    sponge_open(stream, function, in, length);
}

/* The same for a seed and one or two bytes more. It pads them in place, so `in` holds 40 bytes. */
static inline void stream_open_short(hash_stream *stream, hash_suite suite, hash_function function,
                                     uint8_t *in, size_t length) {
  if (suite == SUITE_SM3)
    kdf_open(stream, in, length);
  else
    sponge_open_short(stream, function, in, length);
}

void stream_read(hash_stream *stream, uint8_t *out, size_t length);

#endif
