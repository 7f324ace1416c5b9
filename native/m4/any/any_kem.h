/* Plain KEMs and hybrids behind one interface, for sessions and the bridge. The operations return
 * aigis.h's codes, and wipe the stack that they used. */
#ifndef AIGIS_M4_ANY_KEM_H
#define AIGIS_M4_ANY_KEM_H

#include "../row.h"

/* Enough for any seed, and for any coins. */
enum { MAX_COINS_BYTES = 64 };

/* A secret key, expanded so that it need not be made again. A plain KEM's is its own bytes. */
typedef struct {
  uint8_t bytes[SCALAR_BYTES + 32 + AIGIS_MAX_SECRET_KEY_BYTES];
} expanded_key;

/* The linked rows, by id, and then null. */
const kem_row *nth_kem(size_t n);

/* A null name is the default hybrid's. Null if no linked row has the name. */
const kem_row *kem_named(const char *name);

int any_keygen(const kem_row *kem, uint8_t *pk, uint8_t *sk, const uint8_t *seed);
int any_encapsulate(const kem_row *kem, uint8_t *ct, uint8_t *secret, const uint8_t *pk,
                    const uint8_t *coins);
int any_decapsulate(const kem_row *kem, uint8_t *secret, const uint8_t *ct, const uint8_t *sk);

/* Checks the secret key, and with AIGIS_INVALID_SECRET_KEY writes nothing. */
int expand_secret_key(const kem_row *kem, expanded_key *key, const uint8_t *sk);
void expanded_keygen(const kem_row *kem, uint8_t *pk, expanded_key *key, const uint8_t *seed);
void expanded_public_key(const kem_row *kem, uint8_t *pk, const expanded_key *key);
int expanded_decapsulate(const kem_row *kem, uint8_t *secret, const uint8_t *ct,
                         const expanded_key *key);

#endif
