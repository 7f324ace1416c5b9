/* The algebra of KeyGen, Encrypt and Decrypt in docs/formats.md, over a host's kernels. */
#include "pke.h"

#include "../common/secret.h"
#include "matrix.h"
#include "noise.h"
#include "poly.h"

/* NTT(t) or NTT(u), from its bytes. Gives |out| < q. */
static void load_vector(context *ctx, poly *out, const uint8_t *in, unsigned width) {
  const unsigned bias = 1u << (ctx->kem->rounds_up ? width : width - 1);
  for (unsigned i = 0; i < ctx->kem->k; i++) {
    poly_decompress(ctx, &out[i], in + packed_bytes(i, width), width, bias);
    poly_ntt(ctx, &out[i]);
  }
}

/* Hashes that are awaited together run fastest. But if the output is hashed as it is written, its
 * first row is needed early, so then each row awaits its own streams. */
static void await_streams(context *ctx, matrix *a, noise *n, bool by_rows) {
  const unsigned k = ctx->kem->k;
  hash_await(&ctx->hashes, n->jobs, by_rows ? k + 1 : n->count);
  if (a && !by_rows) hash_await(&ctx->hashes, a->jobs, k * k);
}

/* s or r: out[i] = NTT(Noise(seed, i, eta_s)). Gives |out| < q. */
static void sample_vector(context *ctx, poly *out, noise *n) {
  for (unsigned i = 0; i < ctx->kem->k; i++) {
    noise_sample(ctx, &out[i], n, i);
    poly_ntt(ctx, &out[i]);
  }
}

/* The secrets behind t, u and v. `vector` is s or r. */
typedef struct {
  poly sum, term, vector[MAX_K];
} workspace;

/* sum = NTT^-1(row . vector) + Noise(seed, k + i, eta_e). Gives |sum| < q + 8. */
static void noisy_product(context *ctx, workspace *space, const poly *row, noise *n, unsigned i) {
  poly_dot(ctx, &space->sum, row, space->vector);
  poly_inverse_ntt(ctx, &space->sum);
  noise_sample(ctx, &space->term, n, ctx->kem->k + i);
  poly_add(ctx, &space->sum, &space->term);
  ASSERT(all_below(&space->sum, 1, Q + 8));
}

static void wipe_all(context *ctx, workspace *space, noise *n) {
  wipe(space, offsetof(workspace, vector) + ctx->kem->k * sizeof(poly));
  noise_wipe(ctx, n);
  wipe_scratch(ctx);
}

/* Writes whichever of `packed_s`, and `s` with `rows`, are not null. */
static void keygen(context *ctx, uint8_t *pk, uint8_t *packed_s, pke_secret *s, poly *rows,
                   const uint8_t rho_sigma[2 * SEED_BYTES]) {
  const aigis_kem *kem = ctx->kem;
  const uint8_t *rho = rho_sigma, *sigma = rho_sigma + SEED_BYTES;
  matrix a;
  poly row[MAX_K + 1];
  noise n;
  workspace space;

  noise_start(ctx, &n, sigma, kem->k);
  matrix_start(ctx, &a, rho, false);
  await_streams(ctx, &a, &n,
                (packed_s || s) && hash_expect(&ctx->hashes, pk, kem->public_key_bytes));

  sample_vector(ctx, space.vector, &n);
  for (unsigned i = 0; i < kem->k; i++) { /* t[i] */
    matrix_row(ctx, row, &a, i);
    noisy_product(ctx, &space, row, &n, i);
    poly_compress(ctx, pk + packed_bytes(i, kem->dt), &space.sum, kem->dt);
    hash_written(&ctx->hashes, pk + packed_bytes(i + 1, kem->dt));
    if (packed_s) poly_encode(ctx, packed_s + packed_bytes(i, Q_BITS), &space.vector[i]);
    if (s) s->s[i] = space.vector[i];
    for (unsigned j = 0; rows && j < kem->k; j++) rows[kem->k * j + i] = row[j];
  }
  memcpy(pk + packed_bytes(kem->k, kem->dt), rho, SEED_BYTES);
  if (rows) load_vector(ctx, rows + kem->k * kem->k, pk, kem->dt);
  wipe_all(ctx, &space, &n);
}

void pke_keygen(context *ctx, uint8_t *pk, uint8_t *packed_s,
                const uint8_t rho_sigma[2 * SEED_BYTES]) {
  keygen(ctx, pk, packed_s, NULL, NULL, rho_sigma);
}

void pke_keygen_expanded(context *ctx, uint8_t *pk, pke_secret *s, poly *rows,
                         const uint8_t rho_sigma[2 * SEED_BYTES]) {
  keygen(ctx, pk, NULL, s, rows, rho_sigma);
}

void pke_load_public(context *ctx, pke_public *key, const uint8_t *pk) {
  key->rows = NULL;
  key->bytes = pk;
  matrix_start(ctx, &key->a, pk + packed_bytes(ctx->kem->k, ctx->kem->dt), true);
}

/* Row i of the key, which is derived into `spare` unless the key is expanded. */
static const poly *public_row(context *ctx, poly *spare, pke_public *key, unsigned i) {
  if (key->rows) return key->rows + ctx->kem->k * i;
  if (i < ctx->kem->k) {
    matrix_row(ctx, spare, &key->a, i);
  } else {
    load_vector(ctx, spare, key->bytes, ctx->kem->dt);
  }
  return spare;
}

void pke_expand(context *ctx, poly *rows, pke_public *key) {
  for (unsigned i = 0; i <= ctx->kem->k; i++) public_row(ctx, rows + ctx->kem->k * i, key, i);
}

static void encrypt(context *ctx, uint8_t *ct, pke_public *key, const uint8_t m[SEED_BYTES],
                    const uint8_t w[SEED_BYTES], bool by_rows) {
  const aigis_kem *kem = ctx->kem;
  poly row[MAX_K + 1];
  noise n;
  workspace space;

  noise_start(ctx, &n, w, kem->k + 1);
  await_streams(ctx, key->rows ? NULL : &key->a, &n, by_rows);

  sample_vector(ctx, space.vector, &n);
  for (unsigned i = 0; i < kem->k; i++) { /* u[i] */
    noisy_product(ctx, &space, public_row(ctx, row, key, i), &n, i);
    poly_compress(ctx, ct + packed_bytes(i, kem->du), &space.sum, kem->du);
    if (by_rows) hash_written(&ctx->hashes, ct + packed_bytes(i + 1, kem->du));
  }
  /* v, with 3841 m, so that |v| < 2q */
  noisy_product(ctx, &space, public_row(ctx, row, key, kem->k), &n, kem->k);
  poly_decompress(ctx, &space.term, m, 1, 1);
  (kem->adds_message ? poly_add : poly_subtract)(ctx, &space.sum, &space.term);
  poly_compress(ctx, ct + packed_bytes(kem->k, kem->du), &space.sum, kem->dv);
  wipe_all(ctx, &space, &n);
}

void pke_encrypt(context *ctx, uint8_t *ct, pke_public *key, const uint8_t m[SEED_BYTES],
                 const uint8_t w[SEED_BYTES]) {
  encrypt(ctx, ct, key, m, w, hash_expect(&ctx->hashes, ct, ctx->kem->cipher_text_bytes));
}

static uint64_t load_word(const uint8_t *in) {
  uint64_t word;
  memcpy(&word, in, sizeof word);
  return word;
}

/* A ciphertext's length is a multiple of 32. */
uint32_t pke_differs(context *ctx, const uint8_t *ct, pke_public *key, const uint8_t m[SEED_BYTES],
                     const uint8_t w[SEED_BYTES]) {
  const size_t length = ctx->kem->cipher_text_bytes;
  uint8_t expected[MAX_CIPHER_TEXT_BYTES];

  encrypt(ctx, expected, key, m, w, false);
  uint64_t difference = 0;
  for (size_t i = 0; i < length; i += 8) difference |= load_word(expected + i) ^ load_word(ct + i);
  wipe(expected, length);
  return (uint32_t)(difference | difference >> 32);
}

uint32_t pke_load_secret(context *ctx, pke_secret *key, const uint8_t *packed_s) {
  const aigis_kem *kem = ctx->kem;
  uint32_t malformed = 0;
  poly s;

  for (unsigned i = 0; i < kem->k; i++) {
    malformed |= poly_decode(ctx, &key->s[i], packed_s + packed_bytes(i, Q_BITS));
    s = key->s[i];
    poly_inverse_ntt(ctx, &s);
    malformed |= poly_exceeds(ctx, &s, kem->eta_s);
  }
  wipe(&s, sizeof s);
  wipe_scratch(ctx);
  return malformed;
}

/* m = Compress(NTT^-1(s . NTT(u)) - v, 1). One-bit compression is symmetric about zero, so it does
 * not matter which way the message went into v. */
void pke_decrypt(context *ctx, uint8_t m[SEED_BYTES], const pke_secret *key, const uint8_t *ct) {
  const aigis_kem *kem = ctx->kem;
  poly u[MAX_K], v, sum;

  load_vector(ctx, u, ct, kem->du);
  poly_decompress(ctx, &v, ct + packed_bytes(kem->k, kem->du), kem->dv, 1u << (kem->dv - 1));
  poly_dot(ctx, &sum, u, key->s);
  poly_inverse_ntt(ctx, &sum);
  poly_subtract(ctx, &sum, &v); /* |sum| < 2q */
  poly_compress(ctx, m, &sum, 1);
  wipe(&sum, sizeof sum);
  wipe_scratch(ctx);
}
