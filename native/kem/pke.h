/* The public-key encryption under the KEM. Every function wipes its own temporaries. */
#ifndef AIGIS_PKE_H
#define AIGIS_PKE_H

#include "context.h"

/* Writes pk, and the packed s unless that is null. If not, the caller starts H(pk) next. */
void pke_keygen(context *ctx, uint8_t *pk, uint8_t *packed_s,
                const uint8_t rho_sigma[2 * SEED_BYTES]);

/* Starts to expand a public key. Its bytes must stay put until it has encrypted something. */
void pke_load_public(context *ctx, pke_public *key, const uint8_t *pk);

#ifndef AIGIS_STREAMING
/* Writes the k (k + 1) polynomials that may stand as `rows` for this key from now on. */
void pke_expand(context *ctx, poly *rows, pke_public *key);

/* pke_keygen(), with both keys loaded and the matrix sampled only once. The caller starts H(pk)
 * next, and wipes `s`. */
void pke_keygen_expanded(context *ctx, uint8_t *pk, pke_secret *s, poly *rows,
                         const uint8_t rho_sigma[2 * SEED_BYTES]);
#endif

/* Returns nonzero unless the packed s is canonical and small. The caller wipes `key`. */
uint32_t pke_load_secret(context *ctx, pke_secret *key, const uint8_t *packed_s);

/* The caller starts H(ct) next. */
void pke_encrypt(context *ctx, uint8_t *ct, pke_public *key, const uint8_t m[SEED_BYTES],
                 const uint8_t w[SEED_BYTES]);

/* Returns nonzero unless pke_encrypt() would give this ciphertext. */
uint32_t pke_differs(context *ctx, const uint8_t *ct, pke_public *key, const uint8_t m[SEED_BYTES],
                     const uint8_t w[SEED_BYTES]);

void pke_decrypt(context *ctx, uint8_t m[SEED_BYTES], const pke_secret *key, const uint8_t *ct);

#endif
