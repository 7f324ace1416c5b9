/* The operations of a hybrid's row, which has both a lattice and a curve. */
#include <string.h>

#include "../../curve/x25519.h"
#include "../poly.h"
#include "../row.h"
#include "../wipe_stack.h"

/* The bytes of stack that an operation needs besides its polynomials and a key from a seed. */
enum { KEYGEN_FRAMES = 1024, ENCAPSULATE_FRAMES = 1056, DECAPSULATE_FRAMES = 1216 };

static size_t depth(const kem_row *kem, size_t frames) {
  return (kem->lattice.k + 1u) * sizeof(poly) + frames;
}

static hybrid halves_of(const kem_row *kem) {
  static const curve x25519 = X25519_CURVE(x25519_m4);
  return (hybrid){kem->hybrid, &x25519, context_for(&kem->lattice)};
}

static int verdict(bool valid, uint8_t *secret, int failure) {
  if (!valid) memset(secret, 0, AIGIS_SHARED_SECRET_BYTES);
  return valid ? AIGIS_OK : failure;
}

int both_keygen(const kem_row *kem, uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
  hybrid h = halves_of(kem);
  hybrid_keygen(&h, 1, pk, seed);
  memcpy(sk, seed, HYBRID_SEED_BYTES);
  wipe_stack(depth(kem, KEYGEN_FRAMES));
  return AIGIS_OK;
}

int both_encapsulate(const kem_row *kem, uint8_t *ct, uint8_t *secret, const uint8_t *pk,
                     const uint8_t *coins) {
  hybrid h = halves_of(kem);
  const bool valid = hybrid_encapsulate(&h, 1, ct, secret, pk, coins);
  wipe_stack(depth(kem, ENCAPSULATE_FRAMES));
  return verdict(valid, secret, AIGIS_INVALID_PUBLIC_KEY);
}

int both_decapsulate(const kem_row *kem, uint8_t *secret, const uint8_t *ct, const uint8_t *sk) {
  hybrid h = halves_of(kem);
  const bool valid = hybrid_decapsulate(&h, 1, secret, ct, sk);
  wipe_stack(depth(kem, DECAPSULATE_FRAMES) + hybrid_key_bytes(&kem->lattice));
  return verdict(valid, secret, AIGIS_INVALID_CIPHER_TEXT);
}

void both_prepare(const kem_row *kem, hybrid_key *key, const uint8_t *sk) {
  hybrid h = halves_of(kem);
  hybrid_prepare_secret_key(&h, key, NULL, sk);
  wipe_stack(depth(kem, KEYGEN_FRAMES));
}

int both_decapsulate_prepared(const kem_row *kem, uint8_t *secret, const uint8_t *ct,
                              const hybrid_key *key) {
  hybrid h = halves_of(kem);
  const bool valid = hybrid_decapsulate_prepared(&h, 1, secret, ct, key);
  wipe_stack(depth(kem, DECAPSULATE_FRAMES));
  return verdict(valid, secret, AIGIS_INVALID_CIPHER_TEXT);
}
