/* Traces two passes over the operations, with the same public keys and different secrets. The first
 * pass accepts its ciphertexts, and the second rejects them. */
#include <string.h>

#include "../native/checks/harness.h"
#include "arena/arena_layout.h"
#include "arm64/mark.h"
#include "kem/kem.h"
#include "kem/pke.h"

#define ONE_COPY __attribute__((noipa))

static arena_layout a, keys[KEM_COUNT + HYBRID_COUNT];

ONE_COPY static void trace(unsigned operation, unsigned id, unsigned count) {
  unsigned status;
  TRACED(status = run_tested(&a, operation, id, count));
  REQUIRE(status == ARENA_OK);
}

/* rho is public, and steers the matrix's sampler. So it stays, and sigma changes. */
ONE_COPY static void trace_keygen(unsigned id, uint8_t *packed_s) {
  static uint8_t rho_sigma[2 * SEED_BYTES], public_key[MAX_PUBLIC_KEY_BYTES];
  context ctx = context_for(&aigis_kems[id], tested, 1);
  random_bytes(rho_sigma + SEED_BYTES, SEED_BYTES);
  TRACED(pke_keygen(&ctx, public_key, packed_s, rho_sigma));
}

/* A key's check does not tie s to t, so a key with another s is valid, and rejects everything. */
ONE_COPY static void trace_kem(unsigned id, bool rejecting) {
  trace_keygen(id, a.secret_keys);
  random_bytes(a.secret_keys + z_offset(&aigis_kems[id]), SEED_BYTES);
  if (!rejecting) memcpy(a.secret_keys, keys[id].secret_keys, sizeof a.secret_keys);
  trace(OP_ENCAPSULATE, id, 1);
  trace(OP_DECAPSULATE, id, 1);
  trace(OP_PREPARE_SECRET_KEY, id, 1);
  trace(OP_DECAPSULATE_PREPARED, id, 3);
}

/* A hybrid's seed also gives its rho, so the secrets change in the prepared key. */
ONE_COPY static void trace_hybrid(unsigned id, bool rejecting) {
  hybrid_key *key = &a.prepared_hybrid;
  random_bytes(key->scalar, sizeof key->scalar);
  for (size_t i = 0; rejecting && i < N; i++) key->lattice.s.s[0].coeffs[i] = random_word() % Q;
  trace(OP_ENCAPSULATE, id, 1);
  trace(OP_DECAPSULATE_PREPARED, id, 1);
}

CHECK(trace_two_passes) {
  for (unsigned id = 0; id < KEM_COUNT + HYBRID_COUNT; id++) {
    random_bytes(keys[id].seeds, sizeof a.seeds);
    REQUIRE(run_tested(&keys[id], OP_KEYGEN, id, 1) == ARENA_OK);
    REQUIRE(run_tested(&keys[id], OP_PREPARE_SECRET_KEY, id, 1) == ARENA_OK);
  }
  for (unsigned pass = 0; pass < 2; pass++) {
    for (unsigned id = 0; id < KEM_COUNT + HYBRID_COUNT; id++) {
      a = keys[id], random_bytes(a.seeds, sizeof a.seeds);
      (hybrid_with_id(id) ? trace_hybrid : trace_kem)(id, pass);
    }
  }
}

ONE_COPY static void look_up(uint8_t secret) { TRACED(((volatile uint8_t *)a.seeds)[secret]); }

CHECK(trace_a_leak) { look_up(1), look_up(2); }
