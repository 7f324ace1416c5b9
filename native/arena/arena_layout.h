/* The arena's regions, for C, and the parts of dispatch.c. A WebAssembly module calls only
 * the parts that it offers. */
#ifndef AIGIS_ARENA_LAYOUT_H
#define AIGIS_ARENA_LAYOUT_H

#include "../hash/digest.h"
#include "../hybrid/hybrid.h"
#include "arena.h"

_Static_assert((int)ARENA_CHUNK == (int)CHUNK, "an arena holds one call's items");
_Static_assert(ARENA_ALIGNMENT >= _Alignof(prepared_key), "an arena starts with a prepared key");
_Static_assert((int)HYBRID_SEED_BYTES <= (int)MAX_SECRET_KEY_BYTES, "a hybrid's secret key fits");
_Static_assert((int)HYBRID_COINS_BYTES <= 2 * SEED_BYTES, "a hybrid's coins fit a seed's place");

#define LARGER(a, b) ((int)(a) > (int)(b) ? (int)(a) : (int)(b))

typedef struct {
  union {
    prepared_key prepared;
    hybrid_key prepared_hybrid;
  };
  uint8_t seeds[CHUNK * 2 * SEED_BYTES];
  uint8_t shared_secrets[CHUNK * SEED_BYTES];
  uint8_t public_keys[CHUNK * LARGER(MAX_PUBLIC_KEY_BYTES, HYBRID_MAX_PUBLIC_KEY_BYTES)];
  uint8_t cipher_texts[CHUNK * LARGER(MAX_CIPHER_TEXT_BYTES, HYBRID_MAX_CIPHER_TEXT_BYTES)];
  uint8_t secret_keys[CHUNK * MAX_SECRET_KEY_BYTES];
  digest digest; /* all zero, except after OP_DIGEST_PART */
} arena_layout;

static inline bool takes_count(unsigned operation, unsigned count) {
  switch (operation) {
  case OP_KEYGEN:
  case OP_ENCAPSULATE:
  case OP_DECAPSULATE:
  case OP_DECAPSULATE_PREPARED:
  case OP_CHECK_PUBLIC_KEYS:
  case OP_CHECK_CIPHER_TEXTS:
    return 1 <= count && count <= CHUNK;
  case OP_KDF:
    return count <= sizeof((arena_layout *)0)->seeds;
  default:
    return count == 1;
  }
}

static inline size_t kem_prepared_bytes(unsigned id) {
  return id < KEM_COUNT ? prepared_bytes(&aigis_kems[id]) : 0;
}

static inline size_t hybrid_prepared_bytes(unsigned id) {
  const hybrid_row *row = hybrid_with_id(id);
  return row ? hybrid_key_bytes(&aigis_kems[row->lattice]) : 0;
}

/* An operation of a KEM of the table. */
arena_status arena_run(const aigis_backend *backend, void *arena, unsigned operation,
                       unsigned kem_id, unsigned count);

/* An operation of a hybrid. One whose curve has no `multiply` is unknown. */
unsigned arena_run_hybrid(const aigis_backend *backend, const curve curves[CURVE_COUNT],
                          void *arena, unsigned operation, unsigned id, unsigned count);

/* An operation of a digest. The caller then wipes the stack below it. */
arena_status arena_run_digest(const digest_function *f, void *arena, unsigned operation,
                              unsigned count);

#endif
