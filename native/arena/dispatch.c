/* The addon's way in, since it has every KEM, hybrid and digest. */
#include "arena_layout.h"

size_t arena_prepared_bytes(unsigned id) {
  return hybrid_with_id(id) ? hybrid_prepared_bytes(id) : kem_prepared_bytes(id);
}

unsigned arena_dispatch(const aigis_backend *backend, const curve curves[CURVE_COUNT], void *arena,
                        unsigned operation, unsigned id, unsigned count) {
  if (operation >= OP_DIGEST_PART) {
    if (id > DIGEST_SM3) return ARENA_BAD_ARGUMENT;
    const arena_status status =
        arena_run_digest(id == DIGEST_SM3 ? &SM3 : &SHA256, arena, operation, count);
    backend->hash.wipe_scratch(SUITE_SHAKE);
    return status;
  }
  return hybrid_with_id(id) ? arena_run_hybrid(backend, curves, arena, operation, id, count)
                            : arena_run(backend, arena, operation, id, count);
}
