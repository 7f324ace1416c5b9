/* The host's scheme and its portable kernels behind aigis.h, for the benchmark to compare the
 * library with. `kem` must be in the table. */
#include "../../native/kem/kem.h"
#include "../../native/m4/aigis.h"

static context portable(unsigned kem) { return context_for(&aigis_kems[kem], &aigis_portable, 1); }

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
