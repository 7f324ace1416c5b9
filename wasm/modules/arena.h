/* What the modules of the KEMs, hybrids and digests share: native/arena/arena.h, over one arena in
 * the module's own memory. Each adds an export named `run`. */
#ifndef AIGIS_WASM_ARENA_H
#define AIGIS_WASM_ARENA_H

#include "../../native/arena/arena_layout.h"

#define EXPORT(name) __attribute__((export_name(name)))

extern arena_layout wasm_arena;

/* From ../backend.c. */
extern const aigis_backend aigis_simd128_shake, aigis_simd128_sm3;
void simd128_wipe_scratch(hash_suite suite);

static inline arena_status run_digest(const digest_function *f, unsigned operation,
                                      unsigned count) {
  const arena_status status = arena_run_digest(f, &wasm_arena, operation, count);
  simd128_wipe_scratch(SUITE_SHAKE);
  return status;
}

#endif
