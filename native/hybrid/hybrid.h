/* The hybrids (docs/formats.md, "Hybrids"): one construction, and a row for each.
 *
 * A call does 1..CHUNK items, which lie end to end in each array. Randomness is an argument, and no
 * output may overlap an input. A function that returns false has met a point or a scalar that the
 * curve refuses, and has written nothing. */
#ifndef AIGIS_HYBRID_H
#define AIGIS_HYBRID_H

#include "../curve/curve.h"
#include "../kem/prepared.h"
#include "generated/hybrids.h"

/* A public key or a ciphertext is the lattice KEM's, then a point. Coins end in a scalar. */
enum {
  HYBRID_COINS_BYTES = SEED_BYTES + SCALAR_BYTES,
  HYBRID_SEED_BYTES = SEED_BYTES, /* the seed is also the secret key */
};

/* A row of ts/hybrid/table.ts. */
typedef struct {
  uint8_t label[HYBRID_MAX_LABEL_BYTES + 1], label_bytes;
  uint8_t id, lattice, curve;
  uint16_t public_key_bytes, cipher_text_bytes;
} hybrid_row;

extern const hybrid_row hybrid_rows[HYBRID_COUNT];

/* Null if no hybrid has this id. */
static inline const hybrid_row *hybrid_with_id(unsigned id) {
  for (size_t i = 0; i < HYBRID_COUNT; i++) {
    if (hybrid_rows[i].id == id) return &hybrid_rows[i];
  }
  return NULL;
}

/* A row, with the two halves that it names. */
typedef struct {
  const hybrid_row *row;
  const curve *curve;
  context lattice;
} hybrid;

/* Holds no pointer, so it may be copied. Only a secret key fills `scalar`. */
typedef struct {
  uint8_t point[CURVE_MAX_POINT_BYTES], scalar[SCALAR_BYTES];
  prepared_key lattice;
} hybrid_key;

/* The leading bytes of a key that a hybrid on this lattice KEM uses. */
static inline size_t hybrid_key_bytes(const aigis_kem *lattice) {
  return offsetof(hybrid_key, lattice) + prepared_bytes(lattice);
}

void hybrid_keygen(hybrid *h, size_t count, uint8_t *pks, const uint8_t *seeds);

bool hybrid_encapsulate(hybrid *h, size_t count, uint8_t *cts, uint8_t *secrets, const uint8_t *pks,
                        const uint8_t *coins);

bool hybrid_decapsulate(hybrid *h, size_t count, uint8_t *secrets, const uint8_t *cts,
                        const uint8_t *seed);

/* Also writes the public key, unless `pk` is null. The caller wipes `key`. */
void hybrid_prepare_secret_key(hybrid *h, hybrid_key *key, uint8_t *pk, const uint8_t *seed);

bool hybrid_decapsulate_prepared(hybrid *h, size_t count, uint8_t *secrets, const uint8_t *cts,
                                 const hybrid_key *key);

#ifndef AIGIS_STREAMING
bool hybrid_prepare_public_key(hybrid *h, hybrid_key *key, const uint8_t *pk);

bool hybrid_encapsulate_prepared(hybrid *h, uint8_t *ct, uint8_t *secret, const hybrid_key *key,
                                 const uint8_t *coins);
#endif

/* The index of the first public key or ciphertext whose point is refused, or `count`. */
size_t hybrid_find_bad_point(const hybrid *h, const uint8_t *items, size_t item_bytes,
                             size_t count);

/* The index of the first coins whose scalar is refused, or `count`. */
size_t hybrid_find_bad_coins(const hybrid *h, const uint8_t *coins, size_t count);

#endif
