/* sm2.wasm: the hybrids on SM3 and SM2, and the hash of their sessions. */
#include "../../native/curve/sm2/sm2.h"
#include "arena.h"

static const curve CURVES[CURVE_COUNT] = {[CURVE_SM2] = SM2_CURVE(sm2_portable)};

EXPORT("arena_prepared_bytes") size_t wasm_prepared_bytes(unsigned id) {
  return hybrid_prepared_bytes(id);
}

EXPORT("run") unsigned wasm_run(unsigned operation, unsigned id, unsigned count) {
  if (operation < OP_DIGEST_PART)
    return arena_run_hybrid(&aigis_simd128_sm3, CURVES, &wasm_arena, operation, id, count);
  return id == DIGEST_SM3 ? run_digest(&SM3, operation, count) : ARENA_BAD_ARGUMENT;
}
