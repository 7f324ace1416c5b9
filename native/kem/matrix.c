#include "matrix.h"

#include <string.h>

#include "../hash/suite.h"
#include "poly.h"

enum {
  GROUP = 13,           /* bytes that hold eight packed candidates */
  TAIL_THRESHOLD = 249, /* with this many kept, a partial group's candidates count too */
  MAX_BLOCK = 168,
};

/* The XOF's first read, the candidates in its whole groups, and the size of each later read. */
typedef struct {
  size_t first, candidates, block;
} stream_shape;

static stream_shape shape_of(const aigis_kem *kem) {
  if (kem->sampler == SAMPLER_WORDS) return (stream_shape){672, 672 / 2, 168};
  if (kem->suite == SUITE_SM3) return (stream_shape){480, 480 / GROUP * 8, 32};
  return (stream_shape){504, 504 / GROUP * 8, 168};
}

void matrix_start(context *ctx, matrix *a, const uint8_t rho[SEED_BYTES], bool transposed) {
  const aigis_kem *kem = ctx->kem;
  const bool swap = transposed != kem->swaps_indices;
  for (uint8_t i = 0, n = 0; i < kem->k; i++) {
    for (uint8_t j = 0; j < kem->k; j++, n++) {
      uint8_t *seed = a->seeds[n];
      memcpy(seed, rho, SEED_BYTES);
      seed[SEED_BYTES] = swap ? j : i;
      seed[SEED_BYTES + 1] = swap ? i : j;
      hash_start(&ctx->hashes, &a->jobs[n], HASH_XOF, a->streams[n], shape_of(kem).first, seed,
                 sizeof a->seeds[n]);
    }
  }
}

/* An entry whose first read fell short: once in 30,000 SM3 keys, and with SHAKE only by search. */
typedef struct {
  int16_t *coeffs;
  size_t kept;
  hash_job xof;
} partial_entry;

/* Takes a candidate every `stride` bits while one fits, and returns the bytes that they touched. */
static size_t take(partial_entry *entry, const uint8_t *in, size_t length, unsigned stride) {
  size_t bit = 0;
  for (; bit + stride <= 8 * length; bit += stride) {
    int candidate = 0;
    for (size_t i = 0; i < Q_BITS; i++) candidate |= (in[(bit + i) / 8] >> (bit + i) % 8 & 1) << i;
    if (candidate < Q && entry->kept < N) entry->coeffs[entry->kept++] = (int16_t)candidate;
  }
  return (bit + 7) / 8;
}

static void read_more(context *ctx, partial_entry *entry, uint8_t *out, size_t length) {
  hash_read_more(&ctx->hashes, &entry->xof, out, length);
  hash_await(&ctx->hashes, &entry->xof, 1);
}

static void refill_words(context *ctx, partial_entry *entry, size_t block) {
  uint8_t buffer[MAX_BLOCK];
  while (entry->kept < N) {
    read_more(ctx, entry, buffer, block);
    take(entry, buffer, block, 16);
  }
}

/* New bytes go before the unused old ones, so this is not one continuous stream of bits. */
static void refill_packed(context *ctx, partial_entry *entry, size_t block, const uint8_t *rest,
                          const uint8_t *end) {
  uint8_t buffer[MAX_BLOCK + GROUP];
  for (;;) {
    if (entry->kept >= TAIL_THRESHOLD) rest += take(entry, rest, (size_t)(end - rest), Q_BITS);
    if (entry->kept == N) return;
    memmove(buffer + block, rest, (size_t)(end - rest));
    end = buffer + block + (end - rest);
    read_more(ctx, entry, buffer, block);
    for (rest = buffer; end - rest >= GROUP;) rest += take(entry, rest, GROUP, Q_BITS);
  }
}

/* Surplus candidates spill past the entry, which is cheaper than stopping or copying. */
static void sample_entry(context *ctx, int16_t *coeffs, const hash_job *xof,
                         const uint8_t *stream) {
  const stream_shape shape = shape_of(ctx->kem);
  const bool words = ctx->kem->sampler == SAMPLER_WORDS;
  ASSERT(shape.candidates % 16 == 0 && 32 <= shape.candidates && shape.candidates <= 2 * N);

  const size_t kept = words ? ctx->backend->reject_words(coeffs, stream, shape.candidates)
                            : ctx->backend->reject_packed(coeffs, stream, shape.candidates);
  if (kept < N) {
    partial_entry entry = {coeffs, kept, *xof};
    if (words) {
      refill_words(ctx, &entry, shape.block);
    } else {
      refill_packed(ctx, &entry, shape.block, stream + shape.candidates / 8 * GROUP,
                    stream + shape.first);
    }
  }
}

void matrix_row(context *ctx, poly *row, matrix *a, unsigned i) {
  const unsigned k = ctx->kem->k;
  ASSERT(i < k);
  hash_await(&ctx->hashes, &a->jobs[k * i], k);
  for (unsigned j = 0; j < k; j++) {
    sample_entry(ctx, (int16_t *)&row[j], &a->jobs[k * i + j], a->streams[k * i + j]);
  }
  ASSERT(all_within(row, k, 0, Q - 1));
}
