/* The public functions of the hybrids. Each names its own row, and so links no other. */
#include "../../common/secret.h"
#include "../random/fresh.h"
#include "../row.h"

#define SAME(name) _Static_assert((int)AIGIS_##name == (int)name, "aigis.h must follow hybrid.h")
SAME(HYBRID_SEED_BYTES);
SAME(HYBRID_COINS_BYTES);

static int keygen(const kem_row *kem, uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
  if (has_blank_piece(seed, HYBRID_SEED_BYTES)) return AIGIS_NO_RANDOMNESS;
  return both_keygen(kem, pk, sk, seed);
}

/* Only the lattice's coins are looked at, because the vectors have scalars of all ones. */
static int encapsulate(const kem_row *kem, uint8_t *ct, uint8_t *secret, const uint8_t *pk,
                       const uint8_t *coins) {
  if (!has_blank_piece(coins, SEED_BYTES)) return both_encapsulate(kem, ct, secret, pk, coins);
  wipe(secret, AIGIS_SHARED_SECRET_BYTES);
  return AIGIS_NO_RANDOMNESS;
}

#define HYBRID_FUNCTIONS(prefix, row)                                                              \
  extern const kem_row row;                                                                        \
  int prefix##_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *seed) {                             \
    return keygen(&row, pk, sk, seed);                                                             \
  }                                                                                                \
  int prefix##_encapsulate(uint8_t *ct, uint8_t *secret, const uint8_t *pk,                        \
                           const uint8_t *coins) {                                                 \
    return encapsulate(&row, ct, secret, pk, coins);                                               \
  }                                                                                                \
  int prefix##_decapsulate(uint8_t *secret, const uint8_t *ct, const uint8_t *sk) {                \
    return both_decapsulate(&row, secret, ct, sk);                                                 \
  }

/* The header's parameters have their lengths, for the sake of its users' warnings. */
#pragma GCC diagnostic ignored "-Warray-parameter"
HYBRID_FUNCTIONS(aigis_hybrid, aigis_inner_AIGIS768_X25519)
HYBRID_FUNCTIONS(aigis_hybrid1024, aigis_inner_AIGIS1024_X25519)
