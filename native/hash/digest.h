/* SHA-256 and SM3, which pad alike, and the HKDF that Noise builds on either (revision 34, section
 * 4.3). These leave secrets in a `digest` and on the stack, for the caller to wipe. */
#ifndef AIGIS_DIGEST_H
#define AIGIS_DIGEST_H

#include "kernels.h"

enum { DIGEST_BLOCK_BYTES = 64 };

typedef struct {
  uint32_t initial_chain[8];
  void (*compress)(uint32_t chain[8], const uint8_t block[DIGEST_BLOCK_BYTES]);
} digest_function;

extern const digest_function SHA256, SM3;

/* A hash under way. With `length` 0 it is ready to start, whatever the rest holds. */
typedef struct {
  uint32_t chain[8];
  uint8_t block[DIGEST_BLOCK_BYTES];
  size_t length;
} digest;

void digest_add(const digest_function *f, digest *d, const uint8_t *bytes, size_t length);

/* `out` may be any of the bytes that were added. */
void digest_finish(const digest_function *f, digest *d, uint8_t out[HASH_BYTES]);

/* Writes `count` outputs, from 1 to 3. `chaining_key` may be one of them. */
void hkdf(const digest_function *f, uint8_t *const outputs[], size_t count,
          const uint8_t chaining_key[HASH_BYTES], const uint8_t *input, size_t length);

#endif
