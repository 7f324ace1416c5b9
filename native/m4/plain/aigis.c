/* The public functions of the ten KEMs. */
#include "../row.h"

_Static_assert((int)AIGIS_KEM_COUNT == KEM_COUNT, "aigis.h must follow the table of KEMs");

static const kem_row *row_of(unsigned kem) {
  for (const kem_row *const *row = aigis_inner_kems; *row; row++) {
    if ((*row)->id == kem && !(*row)->hybrid) return *row;
  }
  return NULL;
}

const char *aigis_name(unsigned kem) { return row_of(kem) ? row_of(kem)->name : NULL; }

size_t aigis_public_key_bytes(unsigned kem) {
  return row_of(kem) ? row_of(kem)->public_key_bytes : 0;
}

size_t aigis_secret_key_bytes(unsigned kem) {
  return row_of(kem) ? row_of(kem)->secret_key_bytes : 0;
}

size_t aigis_cipher_text_bytes(unsigned kem) {
  return row_of(kem) ? row_of(kem)->cipher_text_bytes : 0;
}

int aigis_keygen(unsigned kem, uint8_t *public_key, uint8_t *secret_key,
                 const uint8_t seed[AIGIS_SEED_BYTES]) {
  const kem_row *row = row_of(kem);
  return row ? plain_keygen(row, public_key, secret_key, seed) : AIGIS_UNKNOWN_KEM;
}

int aigis_encapsulate(unsigned kem, uint8_t *cipher_text,
                      uint8_t shared_secret[AIGIS_SHARED_SECRET_BYTES], const uint8_t *public_key,
                      const uint8_t coins[AIGIS_COINS_BYTES]) {
  const kem_row *row = row_of(kem);
  if (!row) return AIGIS_UNKNOWN_KEM;
  return plain_encapsulate(row, cipher_text, shared_secret, public_key, coins);
}

int aigis_decapsulate(unsigned kem, uint8_t shared_secret[AIGIS_SHARED_SECRET_BYTES],
                      const uint8_t *cipher_text, const uint8_t *secret_key) {
  const kem_row *row = row_of(kem);
  return row ? plain_decapsulate(row, shared_secret, cipher_text, secret_key) : AIGIS_UNKNOWN_KEM;
}

int aigis_check_secret_key(unsigned kem, const uint8_t *secret_key) {
  const kem_row *row = row_of(kem);
  return row ? plain_check_secret_key(row, secret_key) : AIGIS_UNKNOWN_KEM;
}
