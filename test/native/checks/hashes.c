/* The hash lanes, and the jobs that run in them. */
#include "harness.h"
#include "hash/hash.h"
#include "hash/suite.h"

CHECK(lanes_match_portable) {
  for (unsigned round = 0; round < 40; round++) {
    uint64_t a[MAX_KECCAK_LANES][25], b[MAX_KECCAK_LANES][25];
    random_bytes(a, sizeof a);
    __builtin_memcpy(b, a, sizeof a);
    const unsigned states = 1 + round % tested->hash.keccak_lanes;
    uint64_t *mine[MAX_KECCAK_LANES], *theirs[MAX_KECCAK_LANES];
    for (size_t i = 0; i < MAX_KECCAK_LANES; i++) {
      const size_t shuffled = (3 * i + 1) % MAX_KECCAK_LANES;
      mine[i] = a[shuffled], theirs[i] = b[shuffled];
    }
    tested->hash.keccak(mine, states), aigis_portable.hash.keccak(theirs, states);
    REQUIRE(same_bytes(a, b, sizeof a));

    uint8_t blocks[MAX_SM3_LANES][64], x[MAX_SM3_LANES][32], y[MAX_SM3_LANES][32];
    sm3_lane in_place[MAX_SM3_LANES], reference[MAX_SM3_LANES];
    random_bytes(blocks, sizeof blocks), random_bytes(x, sizeof x);
    __builtin_memcpy(y, x, sizeof x);
    for (size_t i = 0; i < MAX_SM3_LANES; i++) {
      in_place[i] = (sm3_lane){x[i], blocks[i], x[i]};
      reference[i] = (sm3_lane){y[i], blocks[i], y[i]};
    }
    const unsigned count = 1 + round % tested->hash.sm3_lanes;
    tested->hash.sm3(in_place, count), aigis_portable.hash.sm3(reference, count);
    REQUIRE(same_bytes(x, y, sizeof x));
  }
}

/* Reads a suite, a function, an output length and 300 bytes. Starts a job on every prefix, awaits
 * them from the last to the first, and writes their outputs. */
CHECK(hash_every_prefix) {
  enum { LONGEST = 300, MOST_OUTPUT = 352 };
  static uint8_t in[3 + LONGEST], outputs[LONGEST + 1][MOST_OUTPUT];
  static hash_job jobs[LONGEST + 1];
  REQUIRE(host_read(in, sizeof in) == sizeof in);
  hasher h = {.suite = in[0], .kernels = &tested->hash, .single = true};
  const size_t length = 32u * in[2];
  for (size_t n = 0; n <= LONGEST; n++) {
    hash_start(&h, &jobs[n], in[1], outputs[n], length, in + 3, n);
  }
  for (size_t n = LONGEST + 1; n > 0; n -= 7) hash_await(&h, &jobs[n - 7], 7);
  REQUIRE(!h.started.first);
  for (size_t n = 0; n <= LONGEST; n++) host_write(outputs[n], length);
}

/* The input is written over junk, `stride` bytes at a time, with another job's steps in between. */
static void write_and_hash(hash_suite suite, size_t length, size_t stride) {
  static uint8_t source[1088], rows[sizeof source];
  uint8_t expected[SEED_BYTES], actual[SEED_BYTES];
  random_bytes(source, length), random_bytes(rows, length);
  hasher h = {.suite = suite, .kernels = &tested->hash, .single = true};
  hash_job job;

  REQUIRE(hash_expect(&h, rows, length));
  for (size_t i = 0; i < length; i++) {
    if (i % stride == 0) {
      hash_written(&h, rows + i);
      hash_start(&h, &job, HASH_H, expected, SEED_BYTES, source, length);
      hash_await(&h, &job, 1);
    }
    rows[i] = source[i];
  }
  REQUIRE((suite == SUITE_SM3 ? kdf_reach : sponge_reach)(&h.early) > h.written);
  hash_start(&h, &job, HASH_H, actual, SEED_BYTES, rows, length);
  hash_await(&h, &job, 1);
  REQUIRE(same_bytes(actual, expected, SEED_BYTES));
}

CHECK(hash_keeps_up_with_its_writer) {
  static const size_t strides[] = {1, 59, 60, 135, 136, 288};
  for (size_t i = 0; i < sizeof strides / sizeof *strides; i++) {
    write_and_hash(SUITE_SHAKE, 1088, strides[i]), write_and_hash(SUITE_SHAKE, 992, strides[i]);
    write_and_hash(SUITE_SM3, 1088, strides[i]), write_and_hash(SUITE_SM3, 892, strides[i]);
  }
}
