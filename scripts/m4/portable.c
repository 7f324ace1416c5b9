/* The host's scheme and its portable kernels behind aigis.h. The benchmark compares the library
 * with it, and the sessions' fuzzer runs on it. `kem` must be in the table. */
#include "../../native/hybrid/hybrid.h"
#include "../../native/m4/aigis.h"
#include "../../native/m4/wipe_stack.h"

static context portable(unsigned kem) { return context_for(&aigis_kems[kem], &aigis_portable, 1); }

void wipe_stack(size_t bytes) { (void)bytes; }

const char *aigis_name(unsigned kem) { return aigis_kems[kem].name; }
size_t aigis_public_key_bytes(unsigned kem) { return aigis_kems[kem].public_key_bytes; }
size_t aigis_secret_key_bytes(unsigned kem) { return aigis_kems[kem].secret_key_bytes; }
size_t aigis_cipher_text_bytes(unsigned kem) { return aigis_kems[kem].cipher_text_bytes; }

int aigis_keygen(unsigned kem, uint8_t *public_key, uint8_t *secret_key,
                 const uint8_t seed[AIGIS_SEED_BYTES]) {
  context ctx = portable(kem);
  kem_keygen_many(&ctx, &(keygen_item){public_key, secret_key, seed}, 1);
  return AIGIS_OK;
}

int aigis_encapsulate(unsigned kem, uint8_t *cipher_text,
                      uint8_t shared_secret[AIGIS_SHARED_SECRET_BYTES], const uint8_t *public_key,
                      const uint8_t coins[AIGIS_COINS_BYTES]) {
  context ctx = portable(kem);
  kem_encapsulate_many(&ctx, &(encapsulation_item){cipher_text, shared_secret, public_key, coins},
                       1);
  return AIGIS_OK;
}

int aigis_decapsulate(unsigned kem, uint8_t shared_secret[AIGIS_SHARED_SECRET_BYTES],
                      const uint8_t *cipher_text, const uint8_t *secret_key) {
  context ctx = portable(kem);
  const bool valid =
      kem_decapsulate_many(&ctx, &(decapsulation_item){shared_secret, cipher_text}, 1, secret_key);
  return valid ? AIGIS_OK : AIGIS_INVALID_SECRET_KEY;
}

int aigis_check_secret_key(unsigned kem, const uint8_t *secret_key) {
  context ctx = portable(kem);
  return kem_check_secret_key(&ctx, secret_key) ? AIGIS_OK : AIGIS_INVALID_SECRET_KEY;
}

#define HYBRID                                                                                     \
  (&(hybrid){hybrid_with_id(AIGIS768_X25519), &curves_portable[CURVE_X25519], portable(AIGIS_768)})

int aigis_hybrid_keygen(uint8_t public_key[AIGIS_HYBRID_PUBLIC_KEY_BYTES],
                        uint8_t secret_key[AIGIS_HYBRID_SECRET_KEY_BYTES],
                        const uint8_t seed[AIGIS_HYBRID_SEED_BYTES]) {
  hybrid_keygen(HYBRID, 1, public_key, seed);
  for (size_t i = 0; i < HYBRID_SEED_BYTES; i++) secret_key[i] = seed[i];
  return AIGIS_OK;
}

int aigis_hybrid_encapsulate(uint8_t ct[AIGIS_HYBRID_CIPHER_TEXT_BYTES],
                             uint8_t secret[AIGIS_SHARED_SECRET_BYTES],
                             const uint8_t pk[AIGIS_HYBRID_PUBLIC_KEY_BYTES],
                             const uint8_t coins[AIGIS_HYBRID_COINS_BYTES]) {
  return hybrid_encapsulate(HYBRID, 1, ct, secret, pk, coins) ? AIGIS_OK : AIGIS_INVALID_PUBLIC_KEY;
}

int aigis_hybrid_decapsulate(uint8_t secret[AIGIS_SHARED_SECRET_BYTES],
                             const uint8_t ct[AIGIS_HYBRID_CIPHER_TEXT_BYTES],
                             const uint8_t sk[AIGIS_HYBRID_SECRET_KEY_BYTES]) {
  return hybrid_decapsulate(HYBRID, 1, secret, ct, sk) ? AIGIS_OK : AIGIS_INVALID_CIPHER_TEXT;
}
