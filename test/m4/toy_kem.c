/* What the sessions need from the rest of the library, for their tests on the host. The KEM has
 * the hybrid's sizes and no security: the real ones have sanitized tests of their own. */
#include "../../native/m4/any/any_kem.h"
#include "../../native/m4/random/fresh.h"
#include "../../native/m4/wipe_stack.h"

void wipe_stack(size_t bytes) { (void)bytes; }

bool is_fresh(uint64_t *last, const uint8_t *draw, size_t length) {
  (void)last;
  return !has_blank_piece(draw, length);
}

const kem_row *kem_named(const char *name) {
  static const kem_row TOY = {.name = AIGIS_HYBRID_NAME,
                              .seed_bytes = AIGIS_HYBRID_SEED_BYTES,
                              .coins_bytes = AIGIS_HYBRID_COINS_BYTES,
                              .public_key_bytes = AIGIS_HYBRID_PUBLIC_KEY_BYTES,
                              .secret_key_bytes = AIGIS_HYBRID_SECRET_KEY_BYTES,
                              .cipher_text_bytes = AIGIS_HYBRID_CIPHER_TEXT_BYTES};
  return name ? NULL : &TOY;
}

/* A public key repeats its seed, a ciphertext repeats its coins, and the secret is their XOR. */
static void repeat(uint8_t *out, size_t length, const uint8_t *bytes) {
  for (size_t i = 0; i < length; i++) out[i] = bytes[i % 32];
}

static int share(uint8_t *secret, const uint8_t *a, const uint8_t *b) {
  for (size_t i = 0; i < AIGIS_SHARED_SECRET_BYTES; i++) secret[i] = a[i] ^ b[i];
  return AIGIS_OK;
}

int any_keygen(const kem_row *kem, uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
  repeat(pk, kem->public_key_bytes, seed);
  repeat(sk, kem->secret_key_bytes, seed);
  return AIGIS_OK;
}

int any_encapsulate(const kem_row *kem, uint8_t *ct, uint8_t *secret, const uint8_t *pk,
                    const uint8_t *coins) {
  repeat(ct, kem->cipher_text_bytes, coins);
  return share(secret, ct, pk);
}

int expand_secret_key(const kem_row *kem, expanded_key *key, const uint8_t *sk) {
  repeat(key->bytes, kem->secret_key_bytes, sk);
  return AIGIS_OK;
}

void expanded_keygen(const kem_row *kem, uint8_t *pk, expanded_key *key, const uint8_t *seed) {
  any_keygen(kem, pk, key->bytes, seed);
}

void expanded_public_key(const kem_row *kem, uint8_t *pk, const expanded_key *key) {
  repeat(pk, kem->public_key_bytes, key->bytes);
}

int expanded_decapsulate(const kem_row *kem, uint8_t *secret, const uint8_t *ct,
                         const expanded_key *key) {
  (void)kem;
  return share(secret, ct, key->bytes);
}
