/* The public functions of the hybrid. */
#include <string.h>

#include "../../curve/x25519.h"
#include "../../hybrid/hybrid.h"
#include "../aigis.h"
#include "../wipe_stack.h"

#define SAME(name) _Static_assert((int)AIGIS_##name == (int)name, "aigis.h must follow hybrid.h")
SAME(HYBRID_SEED_BYTES);
SAME(HYBRID_COINS_BYTES);

/* The bytes of stack that each operation needs. */
enum { KEYGEN_STACK = 3200, ENCAPSULATE_STACK = 3200, DECAPSULATE_STACK = 6400 };

static hybrid both_halves(void) {
  static const curve x25519 = X25519_CURVE(x25519_m4);
  const hybrid_row *row = hybrid_with_id(AIGIS768_X25519);
  return (hybrid){row, &x25519, context_for(&aigis_kems[row->lattice])};
}

int aigis_hybrid_keygen(uint8_t public_key[AIGIS_HYBRID_PUBLIC_KEY_BYTES],
                        uint8_t secret_key[AIGIS_HYBRID_SECRET_KEY_BYTES],
                        const uint8_t seed[AIGIS_HYBRID_SEED_BYTES]) {
  hybrid h = both_halves();
  hybrid_keygen(&h, 1, public_key, seed);
  memcpy(secret_key, seed, AIGIS_HYBRID_SECRET_KEY_BYTES);
  wipe_stack(KEYGEN_STACK);
  return AIGIS_OK;
}

int aigis_hybrid_encapsulate(uint8_t cipher_text[AIGIS_HYBRID_CIPHER_TEXT_BYTES],
                             uint8_t shared_secret[AIGIS_SHARED_SECRET_BYTES],
                             const uint8_t public_key[AIGIS_HYBRID_PUBLIC_KEY_BYTES],
                             const uint8_t coins[AIGIS_HYBRID_COINS_BYTES]) {
  hybrid h = both_halves();
  const bool valid = hybrid_encapsulate(&h, 1, cipher_text, shared_secret, public_key, coins);
  if (!valid) memset(shared_secret, 0, AIGIS_SHARED_SECRET_BYTES);
  wipe_stack(ENCAPSULATE_STACK);
  return valid ? AIGIS_OK : AIGIS_INVALID_PUBLIC_KEY;
}

int aigis_hybrid_decapsulate(uint8_t shared_secret[AIGIS_SHARED_SECRET_BYTES],
                             const uint8_t cipher_text[AIGIS_HYBRID_CIPHER_TEXT_BYTES],
                             const uint8_t secret_key[AIGIS_HYBRID_SECRET_KEY_BYTES]) {
  hybrid h = both_halves();
  const bool valid = hybrid_decapsulate(&h, 1, shared_secret, cipher_text, secret_key);
  if (!valid) memset(shared_secret, 0, AIGIS_SHARED_SECRET_BYTES);
  wipe_stack(DECAPSULATE_STACK);
  return valid ? AIGIS_OK : AIGIS_INVALID_CIPHER_TEXT;
}
