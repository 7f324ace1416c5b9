/* The operations of a plain KEM's row. */
#include "poly.h"
#include "row.h"
#include "wipe_stack.h"

/* The bytes of stack that an operation needs besides its polynomials, and what SM3 adds. The tests
 * fail if anything is left below them. */
enum { KEYGEN_FRAMES = 760, ENCAPSULATE_FRAMES = 820, DECAPSULATE_FRAMES = 896, SM3_FRAMES = 400 };

static size_t depth(const aigis_kem *kem, size_t polynomials, size_t frames) {
  return polynomials * sizeof(poly) + frames + (kem->suite == SUITE_SM3 ? SM3_FRAMES : 0);
}

int plain_keygen(const kem_row *kem, uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
  context ctx = context_for(&kem->lattice);
  kem_keygen_many(&ctx, &(keygen_item){pk, sk, seed}, 1);
  wipe_stack(depth(ctx.kem, ctx.kem->k + 1, KEYGEN_FRAMES));
  return AIGIS_OK;
}

int plain_encapsulate(const kem_row *kem, uint8_t *ct, uint8_t *secret, const uint8_t *pk,
                      const uint8_t *coins) {
  context ctx = context_for(&kem->lattice);
  kem_encapsulate_many(&ctx, &(encapsulation_item){ct, secret, pk, coins}, 1);
  wipe_stack(depth(ctx.kem, ctx.kem->k + 1, ENCAPSULATE_FRAMES));
  return AIGIS_OK;
}

int plain_decapsulate(const kem_row *kem, uint8_t *secret, const uint8_t *ct, const uint8_t *sk) {
  context ctx = context_for(&kem->lattice);
  const bool valid = kem_decapsulate_many(&ctx, &(decapsulation_item){secret, ct}, 1, sk);
  wipe_stack(depth(ctx.kem, ctx.kem->k + 1, DECAPSULATE_FRAMES));
  return valid ? AIGIS_OK : AIGIS_INVALID_SECRET_KEY;
}

int plain_check_secret_key(const kem_row *kem, const uint8_t *sk) {
  context ctx = context_for(&kem->lattice);
  const bool valid = kem_check_secret_key(&ctx, sk);
  wipe_stack(depth(ctx.kem, 1, KEYGEN_FRAMES));
  return valid ? AIGIS_OK : AIGIS_INVALID_SECRET_KEY;
}
