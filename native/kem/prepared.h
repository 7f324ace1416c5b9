/* Keys that keep their expanded matrix and H(pk), for many operations under one key. */
#ifndef AIGIS_PREPARED_H
#define AIGIS_PREPARED_H

#include "kem.h"

#ifdef AIGIS_STREAMING
/* There is no room for a matrix, so the key stays packed. Only a hybrid prepares one. */
typedef struct {
  uint8_t sk[MAX_SECRET_KEY_BYTES];
} prepared_key;

static inline size_t prepared_bytes(const aigis_kem *kem) { return kem->secret_key_bytes; }
#else
/* Holds no pointer, so it may be copied. Only a secret key fills `z` and `s`. */
typedef struct {
  uint8_t pk_hash[SEED_BYTES], z[SEED_BYTES];
  pke_secret s;
  poly rows[(MAX_K + 1) * MAX_K];
} prepared_key;

/* The leading bytes that this KEM uses. */
static inline size_t prepared_bytes(const aigis_kem *kem) {
  return offsetof(prepared_key, rows) + sizeof(poly) * kem->k * (kem->k + 1u);
}

void prepare_public_key(context *ctx, prepared_key *out, const uint8_t *public_key);

/* Returns false, having written nothing, if the key is invalid. */
bool prepare_secret_key(context *ctx, prepared_key *out, const uint8_t *secret_key);

/* The item's `pk` is not read. */
void prepared_encapsulate(context *ctx, const encapsulation_item *item, const prepared_key *key);
#endif

/* Prepares the secret key that KeyGen makes of d || z, and writes `pk` unless it is null. */
void prepare_seed(context *ctx, prepared_key *out, uint8_t *pk, const uint8_t *seed);

void prepared_decapsulate(context *ctx, const decapsulation_item items[], size_t count,
                          const prepared_key *key);

#endif
