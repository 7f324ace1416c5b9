/* Aigis768-X25519: Aigis-enc-768 and X25519 side by side, and one hash of their two secrets.
 * All of a call's multiplications go to the curve at once, so that they share an inversion. */
#include "hybrid.h"

#include "../common/assert.h"
#include "../common/secret.h"
#include "../hash/hash.h"

static const uint8_t LABEL[] = {'a', 'i', 'g', 'i', 's', '7', '6', '8',
                                '-', 'x', '2', '5', '5', '1', '9'};

/* Where X25519's part starts in a public key, a ciphertext, coins and an expanded seed. */
enum {
  PK_POINT = AIGIS_768_PUBLIC_KEY_BYTES,
  CT_POINT = AIGIS_768_CIPHER_TEXT_BYTES,
  COINS_SCALAR = SEED_BYTES,
  SEED_SCALAR = 2 * SEED_BYTES,
  EXPANDED_BYTES = SEED_SCALAR + CURVE_BYTES,
};

_Static_assert(2 * CHUNK <= CURVE_MAX_JOBS, "an encapsulation is two multiplications");

/* What each half contributes to one exchange. */
typedef struct {
  uint8_t lattice_secret[SEED_BYTES], curve_secret[CURVE_BYTES];
  const uint8_t *curve_ct, *curve_pk;
} halves;

/* Aigis-enc's seed || X25519's secret key = SHAKE256(L || seed) */
static void expand(hybrid *h, size_t count, uint8_t out[][EXPANDED_BYTES], const uint8_t *seeds) {
  uint8_t inputs[CHUNK][sizeof LABEL + HYBRID_SEED_BYTES];
  hash_job jobs[CHUNK];

  for (size_t i = 0; i < count; i++) {
    uint8_t *end = append(inputs[i], LABEL, sizeof LABEL);
    append(end, seeds + HYBRID_SEED_BYTES * i, HYBRID_SEED_BYTES);
    hash_start(&h->lattice, &jobs[i], HASH_PRF, out[i], sizeof out[i], inputs[i], sizeof inputs[i]);
  }
  hash_await(&h->lattice, jobs, count);
  wipe(inputs, count * sizeof inputs[0]);
  wipe_scratch(&h->lattice);
}

/* secret = SHA3-256(Aigis-enc's secret || X25519's secret || its ciphertext || its public key || L)
 * Aigis-enc's secret already binds its own ciphertext and key. This wipes the halves. */
static void combine(hybrid *h, size_t count, uint8_t *secrets, halves xs[]) {
  uint8_t inputs[CHUNK][SEED_BYTES + 3 * CURVE_BYTES + sizeof LABEL];
  hash_job jobs[CHUNK];

  for (size_t i = 0; i < count; i++) {
    uint8_t *end = append(inputs[i], xs[i].lattice_secret, SEED_BYTES);
    end = append(end, xs[i].curve_secret, CURVE_BYTES);
    end = append(end, xs[i].curve_ct, CURVE_BYTES);
    end = append(end, xs[i].curve_pk, CURVE_BYTES);
    append(end, LABEL, sizeof LABEL);
    start_H(&h->lattice, &jobs[i], secrets + SEED_BYTES * i, inputs[i], sizeof inputs[i]);
  }
  hash_await(&h->lattice, jobs, count);
  wipe(inputs, count * sizeof inputs[0]);
  wipe(xs, count * sizeof xs[0]);
  wipe_scratch(&h->lattice);
}

size_t hybrid_find_low_order(const uint8_t *items, size_t item_bytes, size_t count) {
  size_t i = 0;
  while (i < count && !x25519_is_low_order(items + item_bytes * (i + 1) - CURVE_BYTES)) i++;
  return i;
}

void hybrid_keygen(hybrid *h, size_t count, uint8_t *pks, const uint8_t *seeds) {
  ASSERT(1 <= count && count <= CHUNK && h->lattice.kem == &aigis_kems[AIGIS_768]);
  uint8_t expanded[CHUNK][EXPANDED_BYTES];
  keygen_item lattice[CHUNK];
  curve_job curve[CHUNK];

  expand(h, count, expanded, seeds);
  for (size_t i = 0; i < count; i++) {
    uint8_t *pk = pks + HYBRID_PUBLIC_KEY_BYTES * i;
    lattice[i] = (keygen_item){.pk = pk, .seed = expanded[i]};
    curve[i] = (curve_job){pk + PK_POINT, expanded[i] + SEED_SCALAR, NULL};
  }
  kem_keygen_many(&h->lattice, lattice, count);
  h->x25519(curve, count);
  wipe(expanded, count * sizeof expanded[0]);
}

/* X25519 as a KEM: the ciphertext is a fresh public key, and the secret is what the two share. */
static void curve_encapsulation(curve_job jobs[2], halves *x, uint8_t *ct, const uint8_t *point,
                                const uint8_t *coins) {
  jobs[0] = (curve_job){ct + CT_POINT, coins + COINS_SCALAR, NULL};
  jobs[1] = (curve_job){x->curve_secret, coins + COINS_SCALAR, point};
  x->curve_ct = ct + CT_POINT;
  x->curve_pk = point;
}

bool hybrid_encapsulate(hybrid *h, size_t count, uint8_t *cts, uint8_t *secrets, const uint8_t *pks,
                        const uint8_t *coins) {
  ASSERT(1 <= count && count <= CHUNK && h->lattice.kem == &aigis_kems[AIGIS_768]);
  if (hybrid_find_low_order(pks, HYBRID_PUBLIC_KEY_BYTES, count) < count) return false;
  halves xs[CHUNK];
  encapsulation_item lattice[CHUNK];
  curve_job curve[2 * CHUNK];

  for (size_t i = 0; i < count; i++, coins += HYBRID_COINS_BYTES) {
    const uint8_t *pk = pks + HYBRID_PUBLIC_KEY_BYTES * i;
    uint8_t *ct = cts + HYBRID_CIPHER_TEXT_BYTES * i;
    lattice[i] = (encapsulation_item){ct, xs[i].lattice_secret, pk, coins};
    curve_encapsulation(&curve[2 * i], &xs[i], ct, pk + PK_POINT, coins);
  }
  kem_encapsulate_many(&h->lattice, lattice, count);
  h->x25519(curve, 2 * count);
  combine(h, count, secrets, xs);
  return true;
}

/* Fills all of a secret key but its point, and returns the job that computes that. */
static curve_job load_seed(hybrid *h, hybrid_key *key, uint8_t *pk, const uint8_t *seed) {
  uint8_t expanded[EXPANDED_BYTES];
  expand(h, 1, &expanded, seed);
  prepare_seed(&h->lattice, &key->lattice, pk, expanded);
  memcpy(key->scalar, expanded + SEED_SCALAR, CURVE_BYTES);
  wipe(expanded, sizeof expanded);
  return (curve_job){key->point, key->scalar, NULL};
}

/* `point_job` is null if the key already has its point. */
static void decapsulate(hybrid *h, size_t count, uint8_t *secrets, const uint8_t *cts,
                        const hybrid_key *key, const curve_job *point_job) {
  ASSERT(1 <= count && count <= CHUNK && h->lattice.kem == &aigis_kems[AIGIS_768]);
  halves xs[CHUNK];
  decapsulation_item lattice[CHUNK];
  curve_job curve[CHUNK + 1];

  for (size_t i = 0; i < count; i++) {
    const uint8_t *ct = cts + HYBRID_CIPHER_TEXT_BYTES * i;
    lattice[i] = (decapsulation_item){xs[i].lattice_secret, ct};
    curve[i] = (curve_job){xs[i].curve_secret, key->scalar, ct + CT_POINT};
    xs[i].curve_ct = ct + CT_POINT;
    xs[i].curve_pk = key->point;
  }
  if (point_job) curve[count] = *point_job;
  prepared_decapsulate(&h->lattice, lattice, count, &key->lattice);
  h->x25519(curve, point_job ? count + 1 : count);
  combine(h, count, secrets, xs);
}

bool hybrid_decapsulate(hybrid *h, size_t count, uint8_t *secrets, const uint8_t *cts,
                        const uint8_t *seed) {
  if (hybrid_find_low_order(cts, HYBRID_CIPHER_TEXT_BYTES, count) < count) return false;
  hybrid_key key;
  const curve_job point_job = load_seed(h, &key, NULL, seed);
  decapsulate(h, count, secrets, cts, &key, &point_job);
  wipe(&key, offsetof(hybrid_key, lattice) + prepared_bytes(h->lattice.kem));
  return true;
}

void hybrid_prepare_secret_key(hybrid *h, hybrid_key *key, uint8_t *pk, const uint8_t *seed) {
  const curve_job point_job = load_seed(h, key, pk, seed);
  h->x25519(&point_job, 1);
  if (pk) memcpy(pk + PK_POINT, key->point, CURVE_BYTES);
}

bool hybrid_decapsulate_prepared(hybrid *h, size_t count, uint8_t *secrets, const uint8_t *cts,
                                 const hybrid_key *key) {
  if (hybrid_find_low_order(cts, HYBRID_CIPHER_TEXT_BYTES, count) < count) return false;
  decapsulate(h, count, secrets, cts, key, NULL);
  return true;
}

#ifndef AIGIS_STREAMING
bool hybrid_prepare_public_key(hybrid *h, hybrid_key *key, const uint8_t *pk) {
  if (x25519_is_low_order(pk + PK_POINT)) return false;
  prepare_public_key(&h->lattice, &key->lattice, pk);
  memcpy(key->point, pk + PK_POINT, CURVE_BYTES);
  return true;
}

void hybrid_encapsulate_prepared(hybrid *h, uint8_t *ct, uint8_t *secret, const hybrid_key *key,
                                 const uint8_t *coins) {
  halves x;
  const encapsulation_item lattice = {.ct = ct, .secret = x.lattice_secret, .coins = coins};
  curve_job curve[2];

  curve_encapsulation(curve, &x, ct, key->point, coins);
  prepared_encapsulate(&h->lattice, &lattice, &key->lattice);
  h->x25519(curve, 2);
  combine(h, 1, secret, &x);
}
#endif
