/* The AVX-512 kernels keep their data out of the general registers. */
#include "../support/single_step.h"

#include "checks/harness.h"
#include "curve/x86/ladders.h"

static struct {
  uint64_t states[MAX_KECCAK_LANES][25];
  uint8_t chains[MAX_SM3_LANES][32], blocks[MAX_SM3_LANES][64], bytes[64 * 8];
  poly a[MAX_K], b[MAX_K], small;
  integer x[2], z[2], k[2], u[2];
} data;

static uint64_t *states[MAX_KECCAK_LANES];
static sm3_lane lanes[MAX_SM3_LANES];
static unsigned count;

static void keccak(void) { tested->hash.keccak(states, count); }
static void sm3(void) { tested->hash.sm3(lanes, count); }
static void ladders(void) { two_ladders(data.x, data.z, data.k, data.u); }

/* The key is valid, as the two checks of it then say. The rejection samplers' data is public. */
static void arithmetic(void) {
  for (unsigned layers = 7; layers <= 8; layers++) {
    tested->ntt(data.a, layers), tested->inverse_ntt(data.b, layers);
  }
  tested->dot(&data.a[0], data.a + 1, data.b, 3),
      tested->dot_linear(&data.b[0], data.a, data.b + 1, 3);
  tested->encode(data.bytes, data.a), tested->decode(data.b, data.bytes);
  tested->add(data.a, data.b), tested->subtract(data.a, data.b);
  for (unsigned width = 1; width <= 11; width++) {
    tested->compress(data.bytes, data.a, width), tested->decompress(data.b, data.bytes, width, 1);
  }
  for (unsigned eta = 1; eta <= 8; eta += eta < 4 ? 1 : 4) {
    tested->noise(&data.small, (const uint8_t *)data.blocks, eta),
        tested->exceeds(&data.small, eta);
  }
}

static uint64_t trace_of(void (*call)(void)) {
  random_bytes(&data, sizeof data);
  for (size_t i = 0; i < MAX_K * N; i++) {
    data.a[i / N].coeffs[i % N] %= Q, data.b[i / N].coeffs[i % N] %= Q;
  }
  const step_trace trace = trace_call(call, NULL, 0, NULL, 0);
  REQUIRE(trace.steps > 500);
  return trace.hash;
}

/* The first call is the dynamic linker's turn. */
static bool is_blind(void (*call)(void)) {
  call();
  return trace_of(call) == trace_of(call);
}

CHECK(registers_never_see_data) {
  for (size_t i = 0; i < MAX_KECCAK_LANES; i++) states[i] = data.states[i];
  for (size_t i = 0; i < MAX_SM3_LANES; i++) {
    lanes[i] = (sm3_lane){data.chains[i], data.blocks[i], data.chains[i]};
  }
  for (count = 2; count <= tested->hash.keccak_lanes; count += 2) REQUIRE(is_blind(keccak));
  for (count = 2; count <= tested->hash.sm3_lanes; count += count < 14 ? 6 : 2)
    REQUIRE(is_blind(sm3));
  if (tested == &aigis_avx512wide) REQUIRE(is_blind(arithmetic));
  if (tested == &aigis_avx512 && tested_curves == curves_ifma) REQUIRE(is_blind(ladders));
  /* One lane runs in general registers, in code that valgrind does check. The trace must see it. */
  count = 1;
  REQUIRE(!is_blind(keccak));
}
