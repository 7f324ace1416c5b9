/* A hybrid's lattice key, which here is the lattice KEM's own packed secret key. */
#include "../../kem/prepared.h"

/* An unwanted public key is made where the secret key keeps its copy, to save stack. KeyGen then
 * copies it onto itself, which memory.c allows. */
void prepare_seed(context *ctx, prepared_key *out, uint8_t *pk, const uint8_t *seed) {
  if (!pk) pk = out->sk + public_key_offset(ctx->kem);
  kem_keygen_many(ctx, &(keygen_item){pk, out->sk, seed}, 1);
}

/* The key comes straight from its seed, so there is nothing to check. */
void prepared_decapsulate(context *ctx, const decapsulation_item items[], size_t count,
                          const prepared_key *key) {
  const aigis_kem *kem = ctx->kem;
  pke_public pk = {key->sk + public_key_offset(kem)};
  const pke_secret s = {key->sk};
  const loaded_key loaded = {&pk, key->sk + key_hash_offset(kem), &s, key->sk + z_offset(kem)};
  kem_decapsulate_loaded(ctx, items, count, &loaded);
}
