/* The arena's operations on SHA-256 and SM3, which a session's handshake hashes with. */
#include "../common/secret.h"
#include "arena_layout.h"

arena_status arena_run_digest(const digest_function *f, void *arena, unsigned operation,
                              unsigned count) {
  arena_layout *a = arena;
  const uint8_t *in = a->secret_keys;
  uint8_t *out = a->shared_secrets;
  if (count > sizeof a->secret_keys) return ARENA_BAD_ARGUMENT;

  switch (operation) {
  case OP_DIGEST_PART:
  case OP_DIGEST:
    digest_add(f, &a->digest, in, count);
    if (operation == OP_DIGEST_PART) return ARENA_OK;
    digest_finish(f, &a->digest, out);
    wipe(&a->digest, sizeof a->digest);
    return ARENA_OK;
  case OP_HKDF_2:
  case OP_HKDF_3:
    if (count < HASH_BYTES) break;
    hkdf(f, (uint8_t *[]){out, out + HASH_BYTES, out + 2 * HASH_BYTES},
         operation == OP_HKDF_2 ? 2 : 3, in, in + HASH_BYTES, count - HASH_BYTES);
    return ARENA_OK;
  }
  return ARENA_BAD_ARGUMENT;
}
