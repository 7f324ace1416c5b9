#include "prepared.h"

#include "../common/secret.h"
#include "pke.h"

void prepare_public_key(context *ctx, prepared_key *out, const uint8_t *public_key) {
  hash_job job;
  pke_public key;

  start_H(ctx, &job, out->pk_hash, public_key, ctx->kem->public_key_bytes);
  pke_load_public(ctx, &key, public_key);
  hash_await(&ctx->hashes, &job, 1);
  pke_expand(ctx, out->rows, &key);
}

bool prepare_secret_key(context *ctx, prepared_key *out, const uint8_t *secret_key) {
  if (!kem_check_secret_key(ctx, secret_key)) return false;
  prepare_public_key(ctx, out, secret_key + public_key_offset(ctx->kem));
  pke_load_secret(ctx, &out->s, secret_key);
  memcpy(out->z, secret_key + z_offset(ctx->kem), SEED_BYTES);
  return true;
}

void prepare_seed(context *ctx, prepared_key *out, uint8_t *pk, const uint8_t *seed) {
  uint8_t rho_sigma[2 * SEED_BYTES], spare[MAX_PUBLIC_KEY_BYTES];
  hash_job job;
  if (!pk) pk = spare;

  start_G(ctx, &job, rho_sigma, seed, SEED_BYTES);
  hash_await(&ctx->hashes, &job, 1);
  declassify(rho_sigma, SEED_BYTES); /* rho goes into the public key */
  pke_keygen_expanded(ctx, pk, &out->s, out->rows, rho_sigma);
  start_H(ctx, &job, out->pk_hash, pk, ctx->kem->public_key_bytes);
  hash_await(&ctx->hashes, &job, 1);
  memcpy(out->z, seed + SEED_BYTES, SEED_BYTES);
  wipe(rho_sigma, sizeof rho_sigma);
  wipe_scratch(ctx);
}

void prepared_encapsulate(context *ctx, const encapsulation_item *item, const prepared_key *key) {
  pke_public pk;
  pk.rows = key->rows;
  kem_encapsulate_loaded(ctx, item, &(loaded_key){.pk = &pk, .pk_hash = key->pk_hash});
}

void prepared_decapsulate(context *ctx, const decapsulation_item items[], size_t count,
                          const prepared_key *key) {
  pke_public pk;
  pk.rows = key->rows;
  kem_decapsulate_loaded(ctx, items, count, &(loaded_key){&pk, key->pk_hash, &key->s, key->z});
}
