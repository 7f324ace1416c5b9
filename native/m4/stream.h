/* The output of a hash function, read a piece at a time. Lengths read are multiples of 8. */
#ifndef AIGIS_M4_STREAM_H
#define AIGIS_M4_STREAM_H

#include "../hash.h"

enum { KECCAK_LANES = 25, SM3_DIGEST_BYTES = 32 };

/* A lane's even and odd bits, each rotated right by its entry in keccak_owed_rotations. */
typedef struct {
  uint32_t even, odd;
} keccak_lane;

typedef struct {
  keccak_lane lanes[KECCAK_LANES];
  uint8_t rate, position; /* in lanes */
} sponge;

typedef struct {
  uint32_t digest[SM3_DIGEST_BYTES / 4];
  const uint8_t *input;
  size_t input_bytes, position;
} kdf;

typedef struct {
  union {
    sponge sponge;
    kdf kdf;
  };
  hash_suite suite;
} hash_stream;

/* The input must stay put until the last read. */
void stream_open(hash_stream *stream, hash_suite suite, hash_function function, const uint8_t *in,
                 size_t length);
void stream_read(hash_stream *stream, uint8_t *out, size_t length);

void sponge_open(sponge *s, hash_function function, const uint8_t *in, size_t length);
void sponge_read(sponge *s, uint8_t *out, size_t length);

void kdf_open(kdf *k, const uint8_t *in, size_t length);
void kdf_read(kdf *k, uint8_t *out, size_t length);

#endif
