/* Feeds a chosen stream to the real matrix code, through hash kernels that only pretend. */
#include "harness.h"
#include "kem/matrix.h"

static uint8_t stream[2048];
static uint32_t stream_bytes, bytes_used;

static void deal(void *out, uint32_t start, uint32_t length) {
  REQUIRE(start + length <= stream_bytes);
  __builtin_memcpy(out, stream + start, length);
  if (start + length > bytes_used) bytes_used = start + length;
}

/* The last word of the capacity counts the blocks. */
static void pretend_keccak(uint64_t *const states[], unsigned count) {
  for (unsigned i = 0; i < count; i++) deal(states[i], 168 * (uint32_t)states[i][24]++, 168);
}

/* The block starts with the KDF's counter. */
static void pretend_sm3(const sm3_lane lanes[], unsigned count) {
  for (unsigned i = 0; i < count; i++) deal(lanes[i].out, 32u * lanes[i].block[3], 32);
}

/* Reads a KEM's id and a stream, all of which must be used. Writes the entry that it gives. */
CHECK(sample_stream) {
  static matrix a;
  uint8_t id, rho[SEED_BYTES] = {0}, packed[N / 8 * Q_BITS];
  REQUIRE(host_read(&id, 1) == 1);
  stream_bytes = (uint32_t)host_read(stream, sizeof stream);
  bytes_used = 0;

  aigis_backend backend = *tested;
  backend.hash.keccak = pretend_keccak, backend.hash.sm3 = pretend_sm3;
  context ctx = context_for(&aigis_kems[id], &backend, 1);
  matrix_start(&ctx, &a, rho, false);

  /* Every entry has the same stream, and every row is sampled twice, as in a batch. */
  poly first[MAX_K + 1], row[MAX_K + 1];
  matrix_row(&ctx, first, &a, 0);
  for (unsigned i = 0; i < 2u * ctx.kem->k; i++) {
    matrix_row(&ctx, row, &a, i / 2);
    for (unsigned j = 0; j < ctx.kem->k; j++) REQUIRE(same_bytes(&row[j], first, sizeof(poly)));
  }
  REQUIRE(bytes_used == stream_bytes);
  aigis_portable.encode(packed, first);
  host_write(packed, sizeof packed);
}
