/* hybrid.wasm: the hybrids on SHAKE and X25519, so that a page which uses one needs no more. */
#include "../../native/curve/x25519.h"
#include "arena.h"

static const curve CURVES[CURVE_COUNT] = {[CURVE_X25519] = X25519_CURVE(x25519_simd128)};

EXPORT("arena_prepared_bytes") size_t wasm_prepared_bytes(unsigned id) {
  return hybrid_prepared_bytes(id);
}

EXPORT("run") unsigned wasm_run(unsigned operation, unsigned id, unsigned count) {
  return arena_run_hybrid(&aigis_simd128_shake, CURVES, &wasm_arena, operation, id, count);
}
