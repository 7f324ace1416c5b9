/* The arena's operations on the hybrids. A module without a curve leaves this file out. */
#include <string.h>

#include "arena_layout.h"

static unsigned status_at(arena_status status, size_t item, size_t count) {
  return item == count ? ARENA_OK : status | (unsigned)item << ARENA_ITEM_SHIFT;
}

static unsigned check_points(const hybrid *h, const uint8_t *items, size_t bytes, size_t count) {
  return status_at(ARENA_BAD_POINT, hybrid_find_bad_point(h, items, bytes, count), count);
}

static unsigned run(hybrid *h, arena_layout *a, unsigned operation, size_t count) {
  uint8_t *pks = a->public_keys, *cts = a->cipher_texts, *secrets = a->shared_secrets;
  const size_t pk_bytes = h->row->public_key_bytes, ct_bytes = h->row->cipher_text_bytes;
  hybrid_key *key = &a->prepared_hybrid;

  switch (operation) {
  case OP_KEYGEN:
    hybrid_keygen(h, count, pks, a->seeds);
    memcpy(a->secret_keys, a->seeds, HYBRID_SEED_BYTES * count);
    return ARENA_OK;
  case OP_ENCAPSULATE: {
    if (hybrid_encapsulate(h, count, cts, secrets, pks, a->seeds)) return ARENA_OK;
    const unsigned keys = check_points(h, pks, pk_bytes, count);
    if (keys != ARENA_OK) return keys;
    return status_at(ARENA_BAD_COINS, hybrid_find_bad_coins(h, a->seeds, count), count);
  }
  case OP_DECAPSULATE:
    if (hybrid_decapsulate(h, count, secrets, cts, a->secret_keys)) return ARENA_OK;
    return check_points(h, cts, ct_bytes, count);
  case OP_CHECK_SECRET_KEY: /* any 32 bytes are one */
    hybrid_keygen(h, 1, pks, a->secret_keys);
    return ARENA_OK;
  case OP_PREPARE_PUBLIC_KEY:
    return hybrid_prepare_public_key(h, key, pks) ? ARENA_OK : ARENA_BAD_POINT;
  case OP_PREPARE_SECRET_KEY:
    hybrid_prepare_secret_key(h, key, pks, a->secret_keys);
    return ARENA_OK;
  case OP_ENCAPSULATE_PREPARED:
    return hybrid_encapsulate_prepared(h, cts, secrets, key, a->seeds) ? ARENA_OK : ARENA_BAD_COINS;
  case OP_DECAPSULATE_PREPARED:
    if (hybrid_decapsulate_prepared(h, count, secrets, cts, key)) return ARENA_OK;
    return check_points(h, cts, ct_bytes, count);
  case OP_CHECK_PUBLIC_KEYS:
    return check_points(h, pks, pk_bytes, count);
  case OP_CHECK_CIPHER_TEXTS:
    return check_points(h, cts, ct_bytes, count);
  case OP_KDF: {
    hash_job job;
    hash_start(&h->lattice.hashes, &job, HASH_PRF, secrets, SEED_BYTES, a->seeds, count);
    hash_await(&h->lattice.hashes, &job, 1);
    wipe_scratch(&h->lattice);
    return ARENA_OK;
  }
  }
  return ARENA_BAD_ARGUMENT;
}

unsigned arena_run_hybrid(const aigis_backend *backend, const curve curves[CURVE_COUNT],
                          void *arena, unsigned operation, unsigned id, unsigned count) {
  const hybrid_row *row = hybrid_with_id(id);
  if (!row || !curves[row->curve].multiply || !takes_count(operation, count))
    return ARENA_BAD_ARGUMENT;
  hybrid h = {row, &curves[row->curve], context_for(&aigis_kems[row->lattice], backend, count)};
  return run(&h, arena, operation, count);
}
