/* The KEM and the encryption under it, for one item of each of the ten KEMs. */
#include "contracts.h"
#include "kem/kem.h"

static context any_kem(void) {
  return context_for(&aigis_kems[each(0, KEM_COUNT - 1)], &any_backend, 1);
}

void key_generation(void) {
  context ctx = any_kem();
  uint8_t *pk = unset(ctx.kem->public_key_bytes), *sk = unset(ctx.kem->secret_key_bytes);
  kem_keygen_many(&ctx, &(keygen_item){pk, sk, any_bytes(64)}, 1);
  reads(pk, ctx.kem->public_key_bytes), reads(sk, ctx.kem->secret_key_bytes);
}

void encapsulation(void) {
  context ctx = any_kem();
  uint8_t *ct = unset(ctx.kem->cipher_text_bytes), *secret = unset(32);
  const uint8_t *pk = any_bytes(ctx.kem->public_key_bytes);
  kem_encapsulate_many(&ctx, &(encapsulation_item){ct, secret, pk, any_bytes(32)}, 1);
  reads(ct, ctx.kem->cipher_text_bytes), reads(secret, 32);
}

void decapsulation(void) {
  context ctx = any_kem();
  const decapsulation_item item = {unset(32), any_bytes(ctx.kem->cipher_text_bytes)};
  kem_decapsulate_many(&ctx, &item, 1, any_bytes(ctx.kem->secret_key_bytes));
  reads(item.secret, 32);
}
