#include "any_kem.h"

#include <string.h>

#include "../random/fresh.h"

#define FITS(bytes, room) _Static_assert((size_t)(bytes) <= (room), #room " is too small")
FITS(sizeof(hybrid_key), sizeof(expanded_key));
FITS(HYBRID_MAX_PUBLIC_KEY_BYTES, AIGIS_MAX_PUBLIC_KEY_BYTES);
FITS(HYBRID_MAX_CIPHER_TEXT_BYTES, AIGIS_MAX_CIPHER_TEXT_BYTES);
FITS(MAX_PUBLIC_KEY_BYTES, AIGIS_MAX_PUBLIC_KEY_BYTES);
FITS(MAX_SECRET_KEY_BYTES, AIGIS_MAX_SECRET_KEY_BYTES);
FITS(MAX_CIPHER_TEXT_BYTES, AIGIS_MAX_CIPHER_TEXT_BYTES);
FITS(AIGIS_SEED_BYTES, MAX_COINS_BYTES);
FITS(HYBRID_COINS_BYTES, MAX_COINS_BYTES);

const kem_row *nth_kem(size_t n) {
  const kem_row *const *const lists[] = {aigis_inner_kems, aigis_inner_hybrids};
  for (size_t i = 0; i < 2; i++) {
    for (const kem_row *const *row = lists[i]; *row; row++)
      if (n-- == 0) return *row;
  }
  return NULL;
}

static bool same_text(const char *a, const char *b) {
  while (*a && *a == *b) a++, b++;
  return *a == *b;
}

const kem_row *kem_named(const char *name) {
  for (size_t n = 0;; n++) {
    const kem_row *kem = nth_kem(n);
    if (!kem || (name ? same_text(kem->name, name) : kem->id == AIGIS768_X25519)) return kem;
  }
}

int any_keygen(const kem_row *kem, uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
  return (kem->hybrid ? both_keygen : plain_keygen)(kem, pk, sk, seed);
}

int any_encapsulate(const kem_row *kem, uint8_t *ct, uint8_t *secret, const uint8_t *pk,
                    const uint8_t *coins) {
  return (kem->hybrid ? both_encapsulate : plain_encapsulate)(kem, ct, secret, pk, coins);
}

int any_decapsulate(const kem_row *kem, uint8_t *secret, const uint8_t *ct, const uint8_t *sk) {
  return (kem->hybrid ? both_decapsulate : plain_decapsulate)(kem, secret, ct, sk);
}

/* Any seed is a hybrid's secret key, but a blank one was wiped, or never written. */
int expand_secret_key(const kem_row *kem, expanded_key *key, const uint8_t *sk) {
  if (kem->hybrid) {
    if (has_blank_piece(sk, HYBRID_SEED_BYTES)) return AIGIS_INVALID_SECRET_KEY;
    both_prepare(kem, (hybrid_key *)key, sk);
    return AIGIS_OK;
  }
  const int result = plain_check_secret_key(kem, sk);
  if (result == AIGIS_OK) memcpy(key->bytes, sk, kem->secret_key_bytes);
  return result;
}

void expanded_keygen(const kem_row *kem, uint8_t *pk, expanded_key *key, const uint8_t *seed) {
  if (kem->hybrid) {
    both_prepare(kem, (hybrid_key *)key, seed);
    expanded_public_key(kem, pk, key);
  } else {
    plain_keygen(kem, pk, key->bytes, seed);
  }
}

/* The lattice's public key is inside its secret key, and a hybrid's point follows it. */
void expanded_public_key(const kem_row *kem, uint8_t *pk, const expanded_key *key) {
  const hybrid_key *both = (const hybrid_key *)key;
  const uint8_t *sk = kem->hybrid ? both->lattice.sk : key->bytes;
  const size_t length = kem->lattice.public_key_bytes;
  memcpy(pk, sk + public_key_offset(&kem->lattice), length);
  memcpy(pk + length, both->point, kem->public_key_bytes - length);
}

int expanded_decapsulate(const kem_row *kem, uint8_t *secret, const uint8_t *ct,
                         const expanded_key *key) {
  if (!kem->hybrid) return plain_decapsulate(kem, secret, ct, key->bytes);
  return both_decapsulate_prepared(kem, secret, ct, (const hybrid_key *)key);
}
