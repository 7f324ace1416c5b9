/* kem.wasm: the ten KEMs. */
#include "arena.h"

EXPORT("arena_prepared_bytes") size_t wasm_prepared_bytes(unsigned id) {
  return kem_prepared_bytes(id);
}

EXPORT("run") arena_status wasm_run(unsigned operation, unsigned kem_id, unsigned count) {
  return arena_run(&aigis_simd128, &wasm_arena, operation, kem_id, count);
}
