/* The encryption in k + 1 polynomials of stack: the secret vector, and one result at a time.
 *
 * A sum of k <= 4 products is within 2q, as the inverse transform needs. Its callers wipe.
 */
#include "../kem/pke.h"

#include <string.h>

#include "poly.h"
#include "words.h"

static term term_at(unsigned index) { return index == 0 ? FIRST_TERM : LATER_TERM; }

static void sample_secret(const aigis_kem *kem, poly *vector, const uint8_t *seed) {
  for (unsigned i = 0; i < kem->k; i++) {
    sample_noise(kem->suite, &vector[i], seed, i, kem->eta_s);
    ntt(&vector[i], kem->ntt_layers);
  }
}

static void finish_products(const aigis_kem *kem, poly *sum) {
  inverse_ntt(sum, kem->ntt_layers, product_scaling[kem->ntt_layers - 7]);
}

/* Row i of A s + e, or of its transpose. */
static ALWAYS_INLINE void noisy_row(const aigis_kem *kem, poly *row, const poly *vector,
                                    const uint8_t *rho, const uint8_t *seed, unsigned i,
                                    bool transposed) {
  const bool swapped = transposed != kem->swaps_indices;
  for (unsigned j = 0; j < kem->k; j++) {
    multiply_add_entry(kem, term_at(j), row, &vector[j], rho, swapped ? j | i << 8 : i | j << 8);
  }
  finish_products(kem, row);
  add_noise(kem->suite, row, seed, kem->k + i, kem->eta_e);
}

/* Polynomial i of t or u, in the NTT domain. */
static void load_transformed(const aigis_kem *kem, poly *a, const uint8_t *vector, unsigned i,
                             unsigned width) {
  decompress(a, vector + packed_bytes(i, width), width, 1u << (width - !kem->rounds_up));
  ntt(a, kem->ntt_layers);
}

void pke_keygen(context *ctx, uint8_t *public_key, uint8_t *packed_secret,
                const uint8_t seeds[2 * SEED_BYTES]) {
  const aigis_kem *kem = ctx->kem;
  const uint8_t *rho = seeds, *sigma = seeds + SEED_BYTES;
  poly s[kem->k], t;

  sample_secret(kem, s, sigma);
  for (unsigned i = 0; i < kem->k; i++) {
    if (packed_secret) encode(packed_secret + packed_bytes(i, Q_BITS), &s[i]);
    noisy_row(kem, &t, s, rho, sigma, i, false);
    compress(public_key + packed_bytes(i, kem->dt), &t, kem->dt);
  }
  memcpy(public_key + packed_bytes(kem->k, kem->dt), rho, SEED_BYTES);
}

void pke_load_public(context *ctx, pke_public *key, const uint8_t *public_key) {
  (void)ctx;
  key->bytes = public_key;
}

uint32_t pke_load_secret(context *ctx, pke_secret *key, const uint8_t *packed_secret) {
  const aigis_kem *kem = ctx->kem;
  uint32_t malformed = 0;
  poly s;

  for (unsigned i = 0; i < kem->k; i++) {
    malformed |= decode(&s, packed_secret + packed_bytes(i, Q_BITS));
    inverse_ntt(&s, kem->ntt_layers, plain_scaling[kem->ntt_layers - 7]);
    malformed |= exceeds(&s, kem->eta_s);
  }
  key->bytes = packed_secret;
  return malformed;
}

/* a = a b / -2^32. There is no room for a third polynomial, so after seven layers it moves a aside
 * in pieces. */
static NEVER_INLINE void multiply_in_place(const aigis_kem *kem, poly *a, const poly *b) {
  if (kem->ntt_layers == 8) return multiply_slots(a->coeffs, a->coeffs, b->coeffs, N);
  enum { PIECE = N / 2 };
  _Alignas(4) int16_t piece[PIECE];
  for (size_t i = 0; i < N; i += PIECE) {
    memcpy(piece, a->coeffs + i, sizeof piece);
    multiply_add(kem->ntt_layers, FIRST_TERM, a, b, piece, i, PIECE);
  }
}

/* Writes the ciphertext to `out`. Given `expected` instead, it packs each polynomial in its own
 * place, compares it, and returns nonzero if any differed. */
static ALWAYS_INLINE uint32_t encrypt(const aigis_kem *kem, uint8_t *out, const uint8_t *expected,
                                      const uint8_t *public_key, const uint8_t *message,
                                      const uint8_t *coins) {
  const uint8_t *rho = public_key + packed_bytes(kem->k, kem->dt);
  poly r[kem->k], a;
  uint32_t difference = 0;
  size_t offset = 0;

  sample_secret(kem, r, coins);
  for (unsigned i = 0; i < kem->k; i++, offset += packed_bytes(1, kem->du)) {
    noisy_row(kem, &a, r, rho, coins, i, true);
    compress(expected ? a.bytes : out + offset, &a, kem->du);
    if (expected) difference |= packed_differs(&a, expected + offset, kem->du);
  }

  poly *v = &r[0];
  for (unsigned i = 0; i < kem->k; i++) {
    load_transformed(kem, &a, public_key, i, kem->dt);
    if (i == 0)
      multiply_in_place(kem, v, &a);
    else
      multiply_add(kem->ntt_layers, LATER_TERM, v, &a, r[i].coeffs, 0, N);
  }
  finish_products(kem, v);
  add_noise(kem->suite, v, coins, 2 * kem->k, kem->eta_e);
  const int step = kem->adds_message ? (Q + 1) / 2 : -(Q + 1) / 2;
  compress_with_message(expected ? v->bytes : out + offset, v, kem->dv, message, step);
  if (expected) difference |= packed_differs(v, expected + offset, kem->dv);
  return difference;
}

void pke_encrypt(context *ctx, uint8_t *cipher_text, pke_public *key,
                 const uint8_t message[SEED_BYTES], const uint8_t coins[SEED_BYTES]) {
  encrypt(ctx->kem, cipher_text, NULL, key->bytes, message, coins);
}

uint32_t pke_differs(context *ctx, const uint8_t *cipher_text, pke_public *key,
                     const uint8_t message[SEED_BYTES], const uint8_t coins[SEED_BYTES]) {
  return encrypt(ctx->kem, NULL, cipher_text, key->bytes, message, coins);
}

void pke_decrypt(context *ctx, uint8_t message[SEED_BYTES], const pke_secret *key,
                 const uint8_t *cipher_text) {
  const aigis_kem *kem = ctx->kem;
  poly sum, s, u;

  for (unsigned i = 0; i < kem->k; i++) {
    decode(&s, key->bytes + packed_bytes(i, Q_BITS));
    load_transformed(kem, &u, cipher_text, i, kem->du);
    multiply_add(kem->ntt_layers, term_at(i), &sum, &s, u.coeffs, 0, N);
  }
  finish_products(kem, &sum);
  recover_message(message, &sum, cipher_text + packed_bytes(kem->k, kem->du), kem->dv);
}
