/* The noise of one key or ciphertext: k secret polynomials, then up to k + 1 errors. */
#ifndef AIGIS_NOISE_H
#define AIGIS_NOISE_H

#include "context.h"

enum { MAX_ETA = 8, MAX_NOISE = 2 * MAX_K + 1 };

typedef struct {
  unsigned count;
  hash_job jobs[MAX_NOISE];
  uint8_t seeds[MAX_NOISE][SEED_BYTES + 1];
  uint8_t streams[MAX_NOISE * 64 * MAX_ETA]; /* end to end, so that one wipe covers those in use */
} noise;

void noise_start(context *ctx, noise *n, const uint8_t seed[SEED_BYTES], unsigned errors);

/* The polynomial of this nonce. Gives |a| <= eta_s below nonce k, and |a| <= eta_e from there. */
void noise_sample(context *ctx, poly *a, noise *n, unsigned nonce);

void noise_wipe(context *ctx, noise *n);

#endif
