/* sha256.wasm: the hash of most sessions. */
#include "arena.h"

EXPORT("run") arena_status wasm_run(unsigned operation, unsigned id, unsigned count) {
  return id == DIGEST_SHA256 ? run_digest(&SHA256, operation, count) : ARENA_BAD_ARGUMENT;
}
