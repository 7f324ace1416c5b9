/* KDF(x) = SM3(be32(0) || x) || SM3(be32(1) || x) || ..., as resumable jobs.
 *
 * If x is short, every digest is one compression of the same block but for the counter, and a job
 * can use as many lanes as it has digests left. A longer x is a chain, in one lane. */
#include "../common/assert.h"
#include "../common/secret.h"
#include "suite.h"

enum { COUNTER = 4, DIGEST = 32, BLOCK = 64, PADDING = 9 };

static const uint8_t SM3_IV[DIGEST] = {
    0x73, 0x80, 0x16, 0x6f, 0x49, 0x14, 0xb2, 0xb9, 0x17, 0x24, 0x42, 0xd7, 0xda, 0x8a, 0x06, 0x00,
    0xa9, 0x6f, 0x30, 0xbc, 0x16, 0x31, 0x38, 0xaa, 0xe3, 0x8d, 0xee, 0x4d, 0xb0, 0xfb, 0x0e, 0x4e,
};

static void store_be32(uint8_t *out, uint32_t value) {
  for (int i = 0; i < 4; i++) out[i] = (uint8_t)(value >> (24 - 8 * i));
}

static bool is_short(const hash_job *job) { return COUNTER + job->in_bytes + PADDING <= BLOCK; }

static bool is_last_block(const hash_job *job) {
  return COUNTER + job->in_bytes + PADDING <= job->kdf.position + BLOCK;
}

/* Fills `block` with the padded input at `position`. */
static void stage_block(const hash_job *job, uint8_t block[BLOCK]) {
  const size_t start = job->kdf.position, end = COUNTER + job->in_bytes;
  const size_t from = start ? start : COUNTER, to = end < start + BLOCK ? end : start + BLOCK;

  memset(block, 0, BLOCK);
  if (start == 0) store_be32(block, job->kdf.counter);
  if (from < to) memcpy(block + (from - start), job->in + (from - COUNTER), to - from);
  if (start <= end && end < start + BLOCK) block[end - start] = 0x80;
  if (is_last_block(job)) store_be32(block + BLOCK - 4, (uint32_t)(8 * end));
}

void kdf_start(hash_job *job) {
  job->kdf.counter = job->kdf.position = 0;
  if (is_short(job)) stage_block(job, job->kdf.block);
}

const uint8_t *kdf_reach(const hash_job *job) {
  return job->in + job->kdf.position + (BLOCK - COUNTER);
}

unsigned kdf_lanes_wanted(const hash_job *job) {
  return is_short(job) ? (unsigned)(job->out_bytes / DIGEST) : 1;
}

static uint8_t *next_digest(hash_job *job) {
  job->kdf.counter++;
  job->out_bytes -= DIGEST;
  job->out += DIGEST;
  return job->out - DIGEST;
}

/* Describes the job's next compression, with its block copied to `block`, and moves past it. */
static sm3_lane next_lane(hash_job *job, uint8_t block[BLOCK]) {
  if (is_short(job)) {
    memcpy(block, job->kdf.block, BLOCK);
    store_be32(block, job->kdf.counter);
    return (sm3_lane){SM3_IV, block, next_digest(job)};
  }
  stage_block(job, block);
  const bool last = is_last_block(job);
  const sm3_lane lane = {job->kdf.position ? job->kdf.chain : SM3_IV, block,
                         last ? next_digest(job) : job->kdf.chain};
  job->kdf.position = last ? 0 : job->kdf.position + BLOCK;
  return lane;
}

void kdf_step(const hash_kernels *kernels, hash_job *const jobs[], unsigned count) {
  ASSERT(1 <= kernels->sm3_lanes && kernels->sm3_lanes <= MAX_SM3_LANES);
  uint8_t blocks[MAX_SM3_LANES][BLOCK]; /* wiped with the kernels' scratch */
  sm3_lane lanes[MAX_SM3_LANES];
  unsigned used = 0;

  for (unsigned i = 0; i < count; i++) {
    for (unsigned n = kdf_lanes_wanted(jobs[i]); n && used < kernels->sm3_lanes; n--, used++) {
      lanes[used] = next_lane(jobs[i], blocks[used]);
    }
  }
  if (used) kernels->sm3(lanes, used);
  for (unsigned i = 0; i < count; i++) {
    if (!jobs[i]->out_bytes && jobs[i]->secret) wipe(&jobs[i]->kdf, sizeof jobs[i]->kdf);
  }
}
