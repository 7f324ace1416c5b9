/* Chooses the types that kem.c holds on behalf of pke.h.
 *
 * A host keeps queued hashes and whole matrices, to fill its vector lanes. The Cortex-M4 hashes at
 * once and streams, to spare its stack. Each defines `context` (with `kem` and `hashes`),
 * `pke_public`, `pke_secret`, CHUNK, context_for() and wipe_scratch(). */
#ifndef AIGIS_CONTEXT_H
#define AIGIS_CONTEXT_H

#ifdef AIGIS_STREAMING
#include "../m4/state.h"
#else
#include "state.h"
#endif

static inline void start_H(context *ctx, hash_job *job, uint8_t out[SEED_BYTES], const uint8_t *in,
                           size_t in_bytes) {
  hash_start(&ctx->hashes, job, HASH_H, out, SEED_BYTES, in, in_bytes);
}

static inline void start_G(context *ctx, hash_job *job, uint8_t out[2 * SEED_BYTES],
                           const uint8_t *in, size_t in_bytes) {
  hash_start(&ctx->hashes, job, HASH_G, out, 2 * SEED_BYTES, in, in_bytes);
}

#endif
