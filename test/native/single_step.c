/* The AVX-512 hash kernels keep their data out of the general registers. */
#include "../support/single_step.h"

#include "checks/harness.h"

static struct {
  uint64_t states[MAX_KECCAK_LANES][25];
  uint8_t chains[MAX_SM3_LANES][32], blocks[MAX_SM3_LANES][64];
} data;

static uint64_t trace_of(void (*kernel)(void), const void *lanes, unsigned count) {
  random_bytes(&data, sizeof data);
  const step_trace trace = trace_call(kernel, lanes, count, NULL, 0);
  REQUIRE(trace.steps > 500);
  return trace.hash;
}

static bool is_blind(void (*kernel)(void), const void *lanes, unsigned count) {
  return trace_of(kernel, lanes, count) == trace_of(kernel, lanes, count);
}

CHECK(registers_never_see_data) {
  uint64_t *states[MAX_KECCAK_LANES];
  sm3_lane lanes[MAX_SM3_LANES];
  for (size_t i = 0; i < MAX_KECCAK_LANES; i++) states[i] = data.states[i];
  for (size_t i = 0; i < MAX_SM3_LANES; i++) {
    lanes[i] = (sm3_lane){data.chains[i], data.blocks[i], data.chains[i]};
  }
  void (*keccak)(void) = (void (*)(void))tested->hash.keccak,
       (*sm3)(void) = (void (*)(void))tested->hash.sm3;

  for (unsigned count = 2; count <= 4; count++) REQUIRE(is_blind(keccak, states, count));
  for (unsigned count = 2; count <= 8; count++) REQUIRE(is_blind(sm3, lanes, count));
  /* One lane runs in general registers, in code that valgrind does check. The trace must see it. */
  REQUIRE(!is_blind(keccak, states, 1));
}
