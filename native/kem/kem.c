/* KeyGen, Encapsulate and Decapsulate, in the steps and the names of docs/formats.md, "Aigis-enc".
 * A hash is started once its input exists, and awaited when its output is needed. */
#include "kem.h"

#include "../common/assert.h"
#include "../common/secret.h"
#include "pke.h"

/* The values of one exchange. K is what the secret is hashed from, which in Aigis-enc is m. */
typedef struct {
  uint8_t m[SEED_BYTES], K[SEED_BYTES], w[SEED_BYTES];
  uint8_t pk_hash[SEED_BYTES], ct_hash[SEED_BYTES];
} exchange;

/* Copies a 32-byte value, and returns the place after it. */
static uint8_t *put(uint8_t *to, const uint8_t value[SEED_BYTES]) {
  return append(to, value, SEED_BYTES);
}

/* Aigis-enc: K = m, and w = H(m || H(pk)).  AKCN-MLWE: K || w = G(m || H(pk)). */
static void derive_K_and_w(context *ctx, exchange xs[], size_t count) {
  const bool akcn = ctx->kem->derives_pre_key;
  uint8_t inputs[CHUNK][2 * SEED_BYTES], K_w[CHUNK][2 * SEED_BYTES];
  hash_job jobs[CHUNK];

  for (size_t i = 0; i < count; i++) {
    put(put(inputs[i], xs[i].m), xs[i].pk_hash);
    if (akcn) {
      start_G(ctx, &jobs[i], K_w[i], inputs[i], sizeof inputs[i]);
    } else {
      start_H(ctx, &jobs[i], put(K_w[i], xs[i].m), inputs[i], sizeof inputs[i]);
    }
  }
  hash_await(&ctx->hashes, jobs, count);
  for (size_t i = 0; i < count; i++) put(xs[i].K, K_w[i]), put(xs[i].w, K_w[i] + SEED_BYTES);
  wipe(inputs, count * sizeof inputs[0]);
  wipe(K_w, count * sizeof K_w[0]);
  wipe_scratch(ctx);
}

/* Aigis-enc: secret = H(K || H(pk) || H(ct)).  AKCN-MLWE: secret = H(K || H(ct)).
 * This ends the exchanges, so it wipes them. */
static void derive_secrets(context *ctx, uint8_t *const secrets[], exchange xs[], size_t count) {
  uint8_t inputs[CHUNK][3 * SEED_BYTES];
  hash_job jobs[CHUNK];

  for (size_t i = 0; i < count; i++) {
    uint8_t *end = put(inputs[i], xs[i].K);
    if (!ctx->kem->derives_pre_key) end = put(end, xs[i].pk_hash);
    end = put(end, xs[i].ct_hash);
    start_H(ctx, &jobs[i], secrets[i], inputs[i], (size_t)(end - inputs[i]));
  }
  hash_await(&ctx->hashes, jobs, count);
  wipe(inputs, count * sizeof inputs[0]);
  wipe(xs, count * sizeof xs[0]);
  wipe_scratch(ctx);
}

void kem_keygen_many(context *ctx, const keygen_item items[], size_t count) {
  ASSERT(1 <= count && count <= CHUNK);
  const aigis_kem *kem = ctx->kem;
  uint8_t rho_sigma[CHUNK][2 * SEED_BYTES];
  hash_job jobs[CHUNK];

  /* rho || sigma = G(d) */
  for (size_t i = 0; i < count; i++) {
    start_G(ctx, &jobs[i], rho_sigma[i], items[i].seed, SEED_BYTES);
  }
  for (size_t i = 0; i < count; i++) {
    uint8_t *pk = items[i].pk, *sk = items[i].sk;
    hash_await(&ctx->hashes, &jobs[i], 1);
    declassify(rho_sigma[i], SEED_BYTES); /* rho goes into the public key */
    /* pk = t || rho, and sk = s || pk || H(pk) || z */
    pke_keygen(ctx, pk, sk, rho_sigma[i]);
    if (!sk) continue;
    memcpy(sk + public_key_offset(kem), pk, kem->public_key_bytes);
    start_H(ctx, &jobs[i], sk + key_hash_offset(kem), pk, kem->public_key_bytes);
    put(sk + z_offset(kem), items[i].seed + SEED_BYTES);
  }
  hash_await(&ctx->hashes, jobs, count);
  wipe(rho_sigma, count * sizeof rho_sigma[0]);
  wipe_scratch(ctx);
}

/* ct = Encrypt(pk, m, w). Needs m and H(pk), and leaves `job` computing H(ct). */
static void encrypt(context *ctx, hash_job *job, uint8_t *ct, pke_public *pk, exchange *x) {
  derive_K_and_w(ctx, x, 1);
  pke_encrypt(ctx, ct, pk, x->m, x->w);
  start_H(ctx, job, x->ct_hash, ct, ctx->kem->cipher_text_bytes);
}

void kem_encapsulate_many(context *ctx, const encapsulation_item items[], size_t count) {
  ASSERT(1 <= count && count <= CHUNK);
  exchange xs[CHUNK];
  hash_job m_jobs[CHUNK], pk_jobs[CHUNK], ct_jobs[CHUNK];
  uint8_t *secrets[CHUNK];
  pke_public pk;

  /* m = H(coins) */
  for (size_t i = 0; i < count; i++) {
    start_H(ctx, &m_jobs[i], xs[i].m, items[i].coins, SEED_BYTES);
    start_H(ctx, &pk_jobs[i], xs[i].pk_hash, items[i].pk, ctx->kem->public_key_bytes);
    secrets[i] = items[i].secret;
  }
  for (size_t i = 0; i < count; i++) {
    pke_load_public(ctx, &pk, items[i].pk);
    hash_await(&ctx->hashes, &pk_jobs[i], 1);
    hash_await(&ctx->hashes, &m_jobs[i], 1);
    encrypt(ctx, &ct_jobs[i], items[i].ct, &pk, &xs[i]);
  }
  hash_await(&ctx->hashes, ct_jobs, count);
  derive_secrets(ctx, secrets, xs, count);
  wipe_scratch(ctx);
}

#ifndef AIGIS_STREAMING /* which prepares no public key */
void kem_encapsulate_loaded(context *ctx, const encapsulation_item *item, const loaded_key *key) {
  exchange x;
  hash_job job;

  /* m = H(coins) */
  start_H(ctx, &job, x.m, item->coins, SEED_BYTES);
  hash_await(&ctx->hashes, &job, 1);
  put(x.pk_hash, key->pk_hash);
  encrypt(ctx, &job, item->ct, key->pk, &x);
  hash_await(&ctx->hashes, &job, 1);
  derive_secrets(ctx, &item->secret, &x, 1);
  wipe_scratch(ctx);
}
#endif

void kem_decapsulate_loaded(context *ctx, const decapsulation_item items[], size_t count,
                            const loaded_key *key) {
  ASSERT(1 <= count && count <= CHUNK);
  exchange xs[CHUNK];
  hash_job ct_jobs[CHUNK];
  uint8_t *secrets[CHUNK];

  /* m = Decrypt(s, ct) */
  for (size_t i = 0; i < count; i++) {
    pke_decrypt(ctx, xs[i].m, key->s, items[i].ct);
    put(xs[i].pk_hash, key->pk_hash);
    start_H(ctx, &ct_jobs[i], xs[i].ct_hash, items[i].ct, ctx->kem->cipher_text_bytes);
    secrets[i] = items[i].secret;
  }
  /* If Encrypt(pk, m, w) is not ct, z takes the place of K. */
  derive_K_and_w(ctx, xs, count);
  for (size_t i = 0; i < count; i++) {
    copy_if(pke_differs(ctx, items[i].ct, key->pk, xs[i].m, xs[i].w), xs[i].K, key->z, SEED_BYTES);
  }
  hash_await(&ctx->hashes, ct_jobs, count);
  derive_secrets(ctx, secrets, xs, count);
  wipe_scratch(ctx);
}

/* "Valid keys and ciphertexts", in two halves, so that H(pk) runs beside the work between them. */
typedef struct {
  pke_secret s;
  hash_job job;
  uint8_t pk_hash[SEED_BYTES];
  uint32_t malformed;
} key_check;

static void start_check(context *ctx, key_check *check, const uint8_t *sk) {
  const aigis_kem *kem = ctx->kem;
  start_H(ctx, &check->job, check->pk_hash, sk + public_key_offset(kem), kem->public_key_bytes);
  check->malformed = pke_load_secret(ctx, &check->s, sk);
}

static bool finish_check(context *ctx, key_check *check, const uint8_t *sk) {
  hash_await(&ctx->hashes, &check->job, 1);
  const uint8_t *stored_hash = sk + key_hash_offset(ctx->kem);
  uint32_t invalid =
      nonzero_mask(check->malformed | bytes_differ(check->pk_hash, stored_hash, SEED_BYTES));
  wipe(check, sizeof *check);
  declassify(&invalid, sizeof invalid); /* the caller is told, but not what was wrong */
  return !invalid;
}

bool kem_check_secret_key(context *ctx, const uint8_t *sk) {
  key_check check;
  start_check(ctx, &check, sk);
  return finish_check(ctx, &check, sk);
}

bool kem_decapsulate_many(context *ctx, const decapsulation_item items[], size_t count,
                          const uint8_t *sk) {
  const aigis_kem *kem = ctx->kem;
  key_check check;
  pke_public pk;

  start_check(ctx, &check, sk);
  pke_load_public(ctx, &pk, sk + public_key_offset(kem));
  const loaded_key key = {&pk, sk + key_hash_offset(kem), &check.s, sk + z_offset(kem)};
  kem_decapsulate_loaded(ctx, items, count, &key);
  if (finish_check(ctx, &check, sk)) return true;
  for (size_t i = 0; i < count; i++) wipe(items[i].secret, SEED_BYTES);
  return false;
}
