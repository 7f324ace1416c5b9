/* SHA-3 and SHAKE (FIPS 202) as resumable jobs. */
#include "../common/assert.h"
#include "../common/secret.h"
#include "../common/unroll.h"
#include "suite.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "states are read and written as bytes");

/* This file moves bytes in plain loops, 16 at a time. At these sizes memset and memcpy become
 * string instructions, or calls out of WebAssembly, which cost a tenth of a permutation each. */
typedef uint64_t word_pair __attribute__((vector_size(16), aligned(1), may_alias));

static void clear(uint64_t words[25]) {
  const uint64_t zero = opaque(0);
  UNROLL for (size_t i = 0; i < 12; i++)((word_pair *)words)[i] = (word_pair){zero, zero};
  words[24] = zero;
}

void sponge_start(hash_job *job, hash_function function) {
  static const struct {
    uint8_t rate, suffix;
  } shapes[] = {
      [HASH_H] = {136, 0x06},
      [HASH_G] = {72, 0x06},
      [HASH_XOF] = {168, 0x1f},
      [HASH_PRF] = {136, 0x1f},
  };
  clear(job->sponge.words);
  job->sponge.rate = shapes[function].rate;
  job->sponge.suffix = shapes[function].suffix;
  job->sponge.squeezing = false;
}

const uint8_t *sponge_reach(const hash_job *job) { return job->in + job->sponge.rate; }

static void absorb(hash_job *job) {
  uint64_t *restrict words = job->sponge.words;
  const uint8_t *restrict in = job->in;
  const size_t rate = job->sponge.rate;
  const size_t length = job->in_bytes < rate ? job->in_bytes : rate, whole = length / 8;

  for (size_t i = 0; i < whole / 2; i++) ((word_pair *)words)[i] ^= ((const word_pair *)in)[i];
  if (whole % 2) {
    uint64_t word;
    memcpy(&word, in + 8 * (whole - 1), 8);
    words[whole - 1] ^= word;
  }
  if (length < rate) {
    uint64_t last = job->sponge.suffix;
    for (size_t i = length; i-- > 8 * whole;) last = last << 8 | in[i];
    words[whole] ^= last;
    words[rate / 8 - 1] ^= (uint64_t)0x80 << 56;
    job->sponge.squeezing = true;
  }
  job->in += length;
  job->in_bytes -= length;
}

static void squeeze(hash_job *job) {
  const uint64_t *words = job->sponge.words;
  uint8_t *out = job->out;
  const size_t rate = job->sponge.rate;
  const size_t length = job->out_bytes < rate ? job->out_bytes : rate;

  for (size_t i = 0; i < length / 16; i++) memcpy(out + 16 * i, words + 2 * i, 16);
  memcpy(out + length - 8, words + length / 8 - 1, 8);
  job->out += length;
  job->out_bytes -= length;
  if (!job->out_bytes && job->secret) clear(job->sponge.words);
}

void sponge_step(const hash_kernels *kernels, hash_job *const jobs[], unsigned count) {
  ASSERT(1 <= count && count <= kernels->keccak_lanes && count <= MAX_KECCAK_LANES);
  uint64_t *states[MAX_KECCAK_LANES] = {0};
  for (unsigned i = 0; i < count; i++) {
    if (!jobs[i]->sponge.squeezing) absorb(jobs[i]);
    states[i] = jobs[i]->sponge.words;
  }
  kernels->keccak(states, count);
  for (unsigned i = 0; i < count; i++) {
    if (jobs[i]->sponge.squeezing) squeeze(jobs[i]);
  }
}
