/* SHA-3 and SHAKE (FIPS 202) as resumable jobs. */
#include "secret.h"
#include "suite.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "states are read and written as bytes");

void sponge_start(hash_job *job, hash_function function) {
  static const struct {
    uint8_t rate, suffix;
  } shapes[] = {
      [HASH_H] = {136, 0x06},
      [HASH_G] = {72, 0x06},
      [HASH_XOF] = {168, 0x1f},
      [HASH_PRF] = {136, 0x1f},
  };
  memset(job->sponge.words, 0, sizeof job->sponge.words);
  job->sponge.rate = shapes[function].rate;
  job->sponge.suffix = shapes[function].suffix;
  job->sponge.squeezing = false;
}

static void absorb(hash_job *job) {
  uint8_t *restrict state = (uint8_t *)job->sponge.words;
  const uint8_t *restrict in = job->in;
  const size_t rate = job->sponge.rate;
  const size_t length = job->in_bytes < rate ? job->in_bytes : rate;

  for (size_t i = 0; i < length; i++) state[i] ^= in[i];
  job->in += length;
  job->in_bytes -= length;
  if (length < rate) {
    state[length] ^= job->sponge.suffix;
    state[rate - 1] ^= 0x80;
    job->sponge.squeezing = true;
  }
}

static void squeeze(hash_job *job) {
  const size_t rate = job->sponge.rate;
  const size_t length = job->out_bytes < rate ? job->out_bytes : rate;

  memcpy(job->out, job->sponge.words, length);
  job->out += length;
  job->out_bytes -= length;
  if (!job->out_bytes && job->secret) wipe(job->sponge.words, sizeof job->sponge.words);
}

void sponge_step(const aigis_backend *backend, hash_job *const jobs[], unsigned count) {
  uint64_t *states[MAX_KECCAK_LANES] = {0};
  for (unsigned i = 0; i < count; i++) {
    if (!jobs[i]->sponge.squeezing) absorb(jobs[i]);
    states[i] = jobs[i]->sponge.words;
  }
  backend->keccak(states, count);
  for (unsigned i = 0; i < count; i++) {
    if (jobs[i]->sponge.squeezing) squeeze(jobs[i]);
  }
}
