/* A KEM or a hybrid as a row, and what each kind can do. A program links the rows that it can
 * reach: those that a hybrid's functions name, and those in aigis.h's two lists.
 *
 * The operations wipe the stack that they used, and return aigis.h's codes. */
#ifndef AIGIS_M4_ROW_H
#define AIGIS_M4_ROW_H

#include "../hybrid/hybrid.h"
#include "aigis.h"

typedef struct aigis_inner_row {
  const char *name;
  uint8_t id, seed_bytes, coins_bytes;
  uint16_t public_key_bytes, secret_key_bytes, cipher_text_bytes;
  aigis_kem lattice;
  const hybrid_row *hybrid; /* null for a plain KEM */
} kem_row;

int plain_keygen(const kem_row *kem, uint8_t *pk, uint8_t *sk, const uint8_t *seed);
int plain_encapsulate(const kem_row *kem, uint8_t *ct, uint8_t *secret, const uint8_t *pk,
                      const uint8_t *coins);
int plain_decapsulate(const kem_row *kem, uint8_t *secret, const uint8_t *ct, const uint8_t *sk);
int plain_check_secret_key(const kem_row *kem, const uint8_t *sk);

/* These are in the archive beside the hybrids' rows, so they are there whenever one of those is. */
WITH_ITS_ROWS int both_keygen(const kem_row *kem, uint8_t *pk, uint8_t *sk, const uint8_t *seed);
WITH_ITS_ROWS int both_encapsulate(const kem_row *kem, uint8_t *ct, uint8_t *secret,
                                   const uint8_t *pk, const uint8_t *coins);
WITH_ITS_ROWS int both_decapsulate(const kem_row *kem, uint8_t *secret, const uint8_t *ct,
                                   const uint8_t *sk);
WITH_ITS_ROWS void both_prepare(const kem_row *kem, hybrid_key *key, const uint8_t *sk);
WITH_ITS_ROWS int both_decapsulate_prepared(const kem_row *kem, uint8_t *secret, const uint8_t *ct,
                                            const hybrid_key *key);

#endif
