/* Whole operations, mainly so that the sanitizers see every path. */
#include "arena/arena_layout.h"
#include "harness.h"

static arena_layout ours, reference;

static void run_both(unsigned operation, unsigned id, unsigned count, arena_status expected) {
  REQUIRE(arena_run(tested, &ours, operation, id, count) == expected);
  REQUIRE(arena_run(&aigis_portable, &reference, operation, id, count) == expected);
  /* Prepared keys may hold different representatives modulo q. */
  const size_t from = offsetof(arena_layout, seeds);
  REQUIRE(same_bytes((uint8_t *)&ours + from, (uint8_t *)&reference + from, sizeof ours - from));
}

CHECK(operations_match_portable) {
  for (unsigned id = 0; id < KEM_COUNT; id++) {
    for (unsigned count = 1; count <= CHUNK; count += CHUNK - 1) {
      random_bytes(ours.seeds, sizeof ours.seeds);
      reference = ours;
      run_both(OP_KEYGEN, id, count, ARENA_OK);
      run_both(OP_ENCAPSULATE, id, count, ARENA_OK);
      run_both(OP_DECAPSULATE, id, count, ARENA_OK);
      run_both(OP_PREPARE_PUBLIC_KEY, id, 1, ARENA_OK);
      run_both(OP_ENCAPSULATE_PREPARED, id, 1, ARENA_OK);
      run_both(OP_PREPARE_SECRET_KEY, id, 1, ARENA_OK);
      run_both(OP_DECAPSULATE_PREPARED, id, count, ARENA_OK);
    }
    random_bytes(ours.secret_keys, sizeof ours.secret_keys);
    reference = ours;
    run_both(OP_CHECK_SECRET_KEY, id, 1, ARENA_INVALID_SECRET_KEY);
    run_both(OP_PREPARE_SECRET_KEY, id, 1, ARENA_INVALID_SECRET_KEY);
    REQUIRE(
        !same_bytes(ours.public_keys, ours.secret_keys + public_key_offset(&aigis_kems[id]), 8));
    run_both(OP_DECAPSULATE, id, 1, ARENA_INVALID_SECRET_KEY);
    REQUIRE(same_bytes(ours.shared_secrets, (uint8_t[SEED_BYTES]){0}, SEED_BYTES));
  }
  run_both(OP_KEYGEN, KEM_COUNT, 1, ARENA_BAD_ARGUMENT);
  run_both(OP_KEYGEN, 0, 0, ARENA_BAD_ARGUMENT);
  run_both(OP_KEYGEN, 0, CHUNK + 1, ARENA_BAD_ARGUMENT);
  run_both(OP_PREPARE_PUBLIC_KEY, 0, 2, ARENA_BAD_ARGUMENT);
  run_both(OP_CHECK_PUBLIC_KEYS, 0, 1, ARENA_BAD_ARGUMENT);
}

static void ntt_giving_q(poly *a, unsigned layers) {
  tested->ntt(a, layers);
  a->coeffs[N - 1] = Q;
}

/* Must trap, which shows that this build has its assertions. */
CHECK(break_a_bound) {
  aigis_backend backend = *tested;
  backend.ntt = ntt_giving_q;
  arena_run(&backend, &ours, OP_KEYGEN, 0, 1);
}

/* Steps that ran two or more Keccak states, the states in them, and steps that ran one. */
static uint16_t tally[3];

static void counting_keccak(uint64_t *const states[], unsigned count) {
  if (count > 1) tally[0]++, tally[1] += count;
  if (count == 1) tally[2]++;
  tested->hash.keccak(states, count);
}

/* Reads a KEM's id, an operation and a count, and writes the tally. */
CHECK(count_permutations) {
  uint8_t in[3];
  REQUIRE(host_read(in, 3) == 3);
  aigis_backend backend = *tested;
  backend.hash.keccak = counting_keccak;
  arena_run(tested, &ours, OP_KEYGEN, in[0], 1);
  arena_run(tested, &ours, OP_PREPARE_SECRET_KEY, in[0], 1);
  REQUIRE(arena_run(&backend, &ours, in[1], in[0], in[2]) == ARENA_OK);
  host_write(tally, sizeof tally);
}
