#include "noise.h"

#include "../common/secret.h"
#include "poly.h"

static unsigned eta_of(const aigis_kem *kem, unsigned nonce) {
  return nonce < kem->k ? kem->eta_s : kem->eta_e;
}

/* The bytes of all the streams before this one: 2 eta bits a coefficient. */
static size_t offset_of(const aigis_kem *kem, unsigned nonce) {
  const unsigned secrets = nonce < kem->k ? nonce : kem->k;
  return packed_bytes(secrets, 2 * kem->eta_s) + packed_bytes(nonce - secrets, 2 * kem->eta_e);
}

void noise_start(context *ctx, noise *n, const uint8_t seed[SEED_BYTES], unsigned errors) {
  const aigis_kem *kem = ctx->kem;
  n->count = kem->k + errors;
  ASSERT(n->count <= MAX_NOISE);
  for (unsigned nonce = 0; nonce < n->count; nonce++) {
    memcpy(n->seeds[nonce], seed, SEED_BYTES);
    n->seeds[nonce][SEED_BYTES] = (uint8_t)nonce;
    hash_start(&ctx->hashes, &n->jobs[nonce], HASH_PRF, n->streams + offset_of(kem, nonce),
               packed_bytes(1, 2 * eta_of(kem, nonce)), n->seeds[nonce], sizeof n->seeds[nonce]);
  }
}

void noise_sample(context *ctx, poly *a, noise *n, unsigned nonce) {
  hash_await(&ctx->hashes, &n->jobs[nonce], 1);
  poly_noise(ctx, a, n->streams + offset_of(ctx->kem, nonce), eta_of(ctx->kem, nonce));
}

void noise_wipe(context *ctx, noise *n) {
  wipe(n->seeds, n->count * sizeof n->seeds[0]);
  wipe(n->streams, offset_of(ctx->kem, n->count));
}
