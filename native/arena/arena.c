#include "arena.h"

#include <string.h>

#include "arena_layout.h"

size_t arena_offset(unsigned region) {
  static const size_t offsets[REGION_END] = {
      [REGION_PREPARED] = offsetof(arena_layout, prepared),
      [REGION_SEEDS] = offsetof(arena_layout, seeds),
      [REGION_SHARED_SECRETS] = offsetof(arena_layout, shared_secrets),
      [REGION_PUBLIC_KEYS] = offsetof(arena_layout, public_keys),
      [REGION_CIPHER_TEXTS] = offsetof(arena_layout, cipher_texts),
      [REGION_SECRET_KEYS] = offsetof(arena_layout, secret_keys),
  };
  return region < REGION_END ? offsets[region] : sizeof(arena_layout);
}

static arena_status key_status(bool valid) { return valid ? ARENA_OK : ARENA_INVALID_SECRET_KEY; }

static void keygen(context *ctx, arena_layout *a, size_t count) {
  const aigis_kem *kem = ctx->kem;
  keygen_item items[CHUNK];
  for (size_t i = 0; i < count; i++) {
    items[i] = (keygen_item){.pk = a->public_keys + kem->public_key_bytes * i,
                             .sk = a->secret_keys + kem->secret_key_bytes * i,
                             .seed = a->seeds + 2 * SEED_BYTES * i};
  }
  kem_keygen_many(ctx, items, count);
}

static void encapsulate(context *ctx, arena_layout *a, size_t count, bool prepared) {
  const aigis_kem *kem = ctx->kem;
  encapsulation_item items[CHUNK];
  for (size_t i = 0; i < count; i++) {
    items[i] = (encapsulation_item){.ct = a->cipher_texts + kem->cipher_text_bytes * i,
                                    .secret = a->shared_secrets + SEED_BYTES * i,
                                    .pk = a->public_keys + kem->public_key_bytes * i,
                                    .coins = a->seeds + SEED_BYTES * i};
  }
  if (prepared) {
    prepared_encapsulate(ctx, items, &a->prepared);
  } else {
    kem_encapsulate_many(ctx, items, count);
  }
}

static bool decapsulate(context *ctx, arena_layout *a, size_t count, bool prepared) {
  decapsulation_item items[CHUNK];
  for (size_t i = 0; i < count; i++) {
    items[i] = (decapsulation_item){.secret = a->shared_secrets + SEED_BYTES * i,
                                    .ct = a->cipher_texts + ctx->kem->cipher_text_bytes * i};
  }
  if (!prepared) return kem_decapsulate_many(ctx, items, count, a->secret_keys);
  prepared_decapsulate(ctx, items, count, &a->prepared);
  return true;
}

/* An invalid key might have anything in that place, and nobody wipes the public keys. */
static arena_status give_public_key(context *ctx, arena_layout *a, bool valid) {
  const aigis_kem *kem = ctx->kem;
  if (valid) memcpy(a->public_keys, a->secret_keys + public_key_offset(kem), kem->public_key_bytes);
  return key_status(valid);
}

static arena_status run(context *ctx, arena_layout *a, unsigned operation, size_t count) {
  switch (operation) {
  case OP_KEYGEN:
    keygen(ctx, a, count);
    return ARENA_OK;
  case OP_ENCAPSULATE:
  case OP_ENCAPSULATE_PREPARED:
    encapsulate(ctx, a, count, operation == OP_ENCAPSULATE_PREPARED);
    return ARENA_OK;
  case OP_DECAPSULATE:
  case OP_DECAPSULATE_PREPARED:
    return key_status(decapsulate(ctx, a, count, operation == OP_DECAPSULATE_PREPARED));
  case OP_PREPARE_PUBLIC_KEY:
    prepare_public_key(ctx, &a->prepared, a->public_keys);
    return ARENA_OK;
  case OP_CHECK_SECRET_KEY:
    return give_public_key(ctx, a, kem_check_secret_key(ctx, a->secret_keys));
  case OP_PREPARE_SECRET_KEY:
    return give_public_key(ctx, a, prepare_secret_key(ctx, &a->prepared, a->secret_keys));
  }
  return ARENA_BAD_ARGUMENT;
}

arena_status arena_run(const aigis_backend *backend, void *arena, unsigned operation,
                       unsigned kem_id, unsigned count) {
  if (kem_id >= KEM_COUNT || !takes_count(operation, count)) return ARENA_BAD_ARGUMENT;
  context ctx = context_for(&aigis_kems[kem_id], backend, count);
  return run(&ctx, arena, operation, count);
}
