/* A lattice KEM and a curve side by side, and one hash of their two secrets. The hashes are the
 * lattice KEM's. All of a call's multiplications go to the curve at once, to share an inversion. */
#include "hybrid.h"

#include "../common/assert.h"
#include "../common/secret.h"

/* Where the scalar starts in coins and in an expanded seed. */
enum {
  COINS_SCALAR = SEED_BYTES,
  SEED_SCALAR = 2 * SEED_BYTES,
  EXPANDED_BYTES = SEED_SCALAR + SCALAR_BYTES,
};

_Static_assert(2 * CHUNK <= CURVE_MAX_JOBS, "an encapsulation is two multiplications");

/* Where the point starts in a public key, and in a ciphertext. */
static size_t pk_point(const hybrid *h) { return h->lattice.kem->public_key_bytes; }
static size_t ct_point(const hybrid *h) { return h->lattice.kem->cipher_text_bytes; }

/* What each half contributes to one exchange. */
typedef struct {
  uint8_t lattice_secret[SEED_BYTES], curve_secret[CURVE_SECRET_BYTES];
  const uint8_t *curve_ct, *curve_pk;
} halves;

/* The lattice KEM's seed || the scalar = PRF(L || seed) */
static void expand(hybrid *h, size_t count, uint8_t out[][EXPANDED_BYTES], const uint8_t *seeds) {
  uint8_t inputs[CHUNK][HYBRID_MAX_LABEL_BYTES + HYBRID_SEED_BYTES];
  hash_job jobs[CHUNK];

  for (size_t i = 0; i < count; i++) {
    uint8_t *end = append(inputs[i], h->row->label, h->row->label_bytes);
    end = append(end, seeds + HYBRID_SEED_BYTES * i, HYBRID_SEED_BYTES);
    hash_start(&h->lattice.hashes, &jobs[i], HASH_PRF, out[i], EXPANDED_BYTES, inputs[i],
               (size_t)(end - inputs[i]));
  }
  hash_await(&h->lattice.hashes, jobs, count);
  wipe(inputs, count * sizeof inputs[0]);
  wipe_scratch(&h->lattice);
}

/* secret = H(the lattice's secret || the curve's || its ciphertext || its public key || L)
 * The lattice's secret already binds its own ciphertext and key. This wipes the halves. */
static void combine(hybrid *h, size_t count, uint8_t *secrets, halves xs[]) {
  enum { POINTS = 2 * CURVE_MAX_POINT_BYTES };
  uint8_t inputs[CHUNK][SEED_BYTES + CURVE_SECRET_BYTES + POINTS + HYBRID_MAX_LABEL_BYTES];
  hash_job jobs[CHUNK];

  for (size_t i = 0; i < count; i++) {
    uint8_t *end = append(inputs[i], xs[i].lattice_secret, SEED_BYTES);
    end = append(end, xs[i].curve_secret, CURVE_SECRET_BYTES);
    end = append(end, xs[i].curve_ct, h->curve->point_bytes);
    end = append(end, xs[i].curve_pk, h->curve->point_bytes);
    end = append(end, h->row->label, h->row->label_bytes);
    start_H(&h->lattice, &jobs[i], secrets + SEED_BYTES * i, inputs[i], (size_t)(end - inputs[i]));
  }
  hash_await(&h->lattice.hashes, jobs, count);
  wipe(inputs, count * sizeof inputs[0]);
  wipe(xs, count * sizeof xs[0]);
  wipe_scratch(&h->lattice);
}

size_t hybrid_find_bad_point(const hybrid *h, const uint8_t *items, size_t item_bytes,
                             size_t count) {
  const uint8_t *first = items + item_bytes - h->curve->point_bytes;
  size_t i = 0;
  while (i < count && h->curve->is_point(first + item_bytes * i)) i++;
  return i;
}

size_t hybrid_find_bad_coins(const hybrid *h, const uint8_t *coins, size_t count) {
  if (!h->curve->is_scalar) return count;
  size_t i = 0;
  while (i < count && h->curve->is_scalar(coins + HYBRID_COINS_BYTES * i + COINS_SCALAR)) i++;
  return i;
}

/* A hash gives the scalar, so nobody can find a seed whose scalar is refused. */
void hybrid_keygen(hybrid *h, size_t count, uint8_t *pks, const uint8_t *seeds) {
  ASSERT(1 <= count && count <= CHUNK);
  uint8_t expanded[CHUNK][EXPANDED_BYTES];
  keygen_item lattice[CHUNK];
  curve_job jobs[CHUNK];

  expand(h, count, expanded, seeds);
  for (size_t i = 0; i < count; i++) {
    uint8_t *pk = pks + h->row->public_key_bytes * i;
    lattice[i] = (keygen_item){.pk = pk, .seed = expanded[i]};
    jobs[i] = (curve_job){pk + pk_point(h), expanded[i] + SEED_SCALAR, NULL};
  }
  kem_keygen_many(&h->lattice, lattice, count);
  h->curve->multiply(jobs, count);
  wipe(expanded, count * sizeof expanded[0]);
}

/* The curve as a KEM: the ciphertext is a fresh public key, and the secret is what the two share.
 */
static void curve_encapsulation(curve_job jobs[2], halves *x, uint8_t *curve_ct,
                                const uint8_t *curve_pk, const uint8_t *coins) {
  jobs[0] = (curve_job){curve_ct, coins + COINS_SCALAR, NULL};
  jobs[1] = (curve_job){x->curve_secret, coins + COINS_SCALAR, curve_pk};
  x->curve_ct = curve_ct;
  x->curve_pk = curve_pk;
}

bool hybrid_encapsulate(hybrid *h, size_t count, uint8_t *cts, uint8_t *secrets, const uint8_t *pks,
                        const uint8_t *coins) {
  ASSERT(1 <= count && count <= CHUNK);
  if (hybrid_find_bad_point(h, pks, h->row->public_key_bytes, count) < count) return false;
  if (hybrid_find_bad_coins(h, coins, count) < count) return false;
  halves xs[CHUNK];
  encapsulation_item lattice[CHUNK];
  curve_job jobs[2 * CHUNK];

  for (size_t i = 0; i < count; i++, coins += HYBRID_COINS_BYTES) {
    const uint8_t *pk = pks + h->row->public_key_bytes * i;
    uint8_t *ct = cts + h->row->cipher_text_bytes * i;
    lattice[i] = (encapsulation_item){ct, xs[i].lattice_secret, pk, coins};
    curve_encapsulation(&jobs[2 * i], &xs[i], ct + ct_point(h), pk + pk_point(h), coins);
  }
  kem_encapsulate_many(&h->lattice, lattice, count);
  h->curve->multiply(jobs, 2 * count);
  combine(h, count, secrets, xs);
  return true;
}

/* Fills all of a secret key but its point, and returns the job that computes that. */
static curve_job load_seed(hybrid *h, hybrid_key *key, uint8_t *pk, const uint8_t *seed) {
  uint8_t expanded[EXPANDED_BYTES];
  expand(h, 1, &expanded, seed);
  prepare_seed(&h->lattice, &key->lattice, pk, expanded);
  memcpy(key->scalar, expanded + SEED_SCALAR, SCALAR_BYTES);
  wipe(expanded, sizeof expanded);
  return (curve_job){key->point, key->scalar, NULL};
}

/* `point_job` is null if the key already has its point. */
static void decapsulate(hybrid *h, size_t count, uint8_t *secrets, const uint8_t *cts,
                        const hybrid_key *key, const curve_job *point_job) {
  ASSERT(1 <= count && count <= CHUNK);
  halves xs[CHUNK];
  decapsulation_item lattice[CHUNK];
  curve_job jobs[CHUNK + 1];

  for (size_t i = 0; i < count; i++) {
    const uint8_t *ct = cts + h->row->cipher_text_bytes * i;
    lattice[i] = (decapsulation_item){xs[i].lattice_secret, ct};
    jobs[i] = (curve_job){xs[i].curve_secret, key->scalar, ct + ct_point(h)};
    xs[i].curve_ct = ct + ct_point(h);
    xs[i].curve_pk = key->point;
  }
  if (point_job) jobs[count] = *point_job;
  prepared_decapsulate(&h->lattice, lattice, count, &key->lattice);
  h->curve->multiply(jobs, point_job ? count + 1 : count);
  combine(h, count, secrets, xs);
}

bool hybrid_decapsulate(hybrid *h, size_t count, uint8_t *secrets, const uint8_t *cts,
                        const uint8_t *seed) {
  if (hybrid_find_bad_point(h, cts, h->row->cipher_text_bytes, count) < count) return false;
#ifdef AIGIS_STREAMING
  /* Only the stack that this row needs, which the caller wipes. */
  hybrid_key *key = __builtin_alloca(hybrid_key_bytes(h->lattice.kem));
  const curve_job point_job = load_seed(h, key, NULL, seed);
  decapsulate(h, count, secrets, cts, key, &point_job);
#else
  hybrid_key key;
  const curve_job point_job = load_seed(h, &key, NULL, seed);
  decapsulate(h, count, secrets, cts, &key, &point_job);
  wipe(&key, hybrid_key_bytes(h->lattice.kem));
#endif
  return true;
}

void hybrid_prepare_secret_key(hybrid *h, hybrid_key *key, uint8_t *pk, const uint8_t *seed) {
  const curve_job point_job = load_seed(h, key, pk, seed);
  h->curve->multiply(&point_job, 1);
  if (pk) memcpy(pk + pk_point(h), key->point, h->curve->point_bytes);
}

bool hybrid_decapsulate_prepared(hybrid *h, size_t count, uint8_t *secrets, const uint8_t *cts,
                                 const hybrid_key *key) {
  if (hybrid_find_bad_point(h, cts, h->row->cipher_text_bytes, count) < count) return false;
  decapsulate(h, count, secrets, cts, key, NULL);
  return true;
}

#ifndef AIGIS_STREAMING
bool hybrid_prepare_public_key(hybrid *h, hybrid_key *key, const uint8_t *pk) {
  if (!h->curve->is_point(pk + pk_point(h))) return false;
  prepare_public_key(&h->lattice, &key->lattice, pk);
  memcpy(key->point, pk + pk_point(h), h->curve->point_bytes);
  return true;
}

bool hybrid_encapsulate_prepared(hybrid *h, uint8_t *ct, uint8_t *secret, const hybrid_key *key,
                                 const uint8_t *coins) {
  if (hybrid_find_bad_coins(h, coins, 1) < 1) return false;
  halves x;
  const encapsulation_item lattice = {.ct = ct, .secret = x.lattice_secret, .coins = coins};
  curve_job jobs[2];

  curve_encapsulation(jobs, &x, ct + ct_point(h), key->point, coins);
  prepared_encapsulate(&h->lattice, &lattice, &key->lattice);
  h->curve->multiply(jobs, 2);
  combine(h, 1, secret, &x);
  return true;
}
#endif
