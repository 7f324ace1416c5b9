/* Runs hash jobs several at a time: a step gives each of the backend's lanes one block of a job.
 *
 * A long input takes many steps, one after another. In a batch such jobs share their steps. With
 * one item they would be left to finish alone, so they go first: H of an input that is still being
 * written, and the urgent jobs at the head of the queue. Next the awaited jobs take turns, so that
 * they finish together. Spare lanes go to the oldest other jobs. The order depends on lengths
 * alone. */
#include "hash.h"

#include "../common/assert.h"
#include "../common/secret.h"
#include "suite.h"

/* Every key and ciphertext is longer than this, and every other input is shorter. */
enum { LONG_INPUT_BYTES = 256 };

/* A module that names its only suite is built without the other. */
static bool is_sm3(const hasher *h) {
#ifdef AIGIS_ONLY_SUITE
  ASSERT(h->suite == AIGIS_ONLY_SUITE);
  return AIGIS_ONLY_SUITE == SUITE_SM3;
#else
  return h->suite == SUITE_SM3;
#endif
}

static hash_job *pop(job_queue *queue) {
  hash_job *job = queue->first;
  if (job) queue->first = job->next;
  return job;
}

static void push_back(job_queue *queue, hash_job *job) {
  job->next = NULL;
  *(queue->first ? &queue->last->next : &queue->first) = job;
  queue->last = job;
}

static void push_front(job_queue *queue, hash_job *job) {
  if (!queue->first) queue->last = job;
  job->next = queue->first;
  queue->first = job;
}

void hash_read_more(hasher *h, hash_job *job, uint8_t *out, size_t out_bytes) {
  ASSERT(out_bytes > 0 && out_bytes % (is_sm3(h) ? 32 : 8) == 0);
  job->out = out;
  job->out_bytes = out_bytes;
  (job->urgent ? push_front : push_back)(&h->started, job);
}

static void open_job(hasher *h, hash_job *job, hash_function function, const uint8_t *in,
                     size_t in_bytes) {
  job->in = in;
  job->in_bytes = in_bytes;
  job->secret = function != HASH_XOF;
  job->urgent = h->single && in_bytes > LONG_INPUT_BYTES;
  if (is_sm3(h)) {
    kdf_start(job);
  } else {
    sponge_start(job, function);
  }
}

void hash_start(hasher *h, hash_job *job, hash_function function, uint8_t *out, size_t out_bytes,
                const uint8_t *in, size_t in_bytes) {
  if (in == h->expected) {
    ASSERT(function == HASH_H && in_bytes > LONG_INPUT_BYTES);
    *job = h->early;
    wipe(&h->early, sizeof h->early);
    h->expected = NULL;
  } else {
    open_job(h, job, function, in, in_bytes);
  }
  hash_read_more(h, job, out, out_bytes);
}

bool hash_expect(hasher *h, const uint8_t *in, size_t in_bytes) {
  if (!h->single) return false;
  ASSERT(!h->expected);
  open_job(h, &h->early, HASH_H, in, in_bytes);
  h->early.out_bytes = HASH_BYTES;
  h->expected = h->written = in;
  return true;
}

typedef struct {
  hash_job *jobs[MAX_SM3_LANES];
  unsigned count;
  int free_lanes;
} hash_step;

static void add_job(hash_step *step, hash_job *job, bool sm3) {
  step->jobs[step->count++] = job;
  step->free_lanes -= sm3 ? (int)kdf_lanes_wanted(job) : 1;
}

/* Puts the unfinished among jobs `from` to `to` back where they were, at the front of the queue. */
static void put_back(job_queue *queue, const hash_step *step, unsigned from, unsigned to) {
  while (to-- > from) {
    if (step->jobs[to]->out_bytes) push_front(queue, step->jobs[to]);
  }
}

static void run_step(hasher *h, job_queue *awaited) {
  const bool sm3 = is_sm3(h);
  job_queue *others = &h->started;
  hash_step step;
  step.count = 0;
  step.free_lanes = (int)(sm3 ? h->kernels->sm3_lanes : h->kernels->keccak_lanes);

  if (h->expected && (sm3 ? kdf_reach : sponge_reach)(&h->early) <= h->written) {
    add_job(&step, &h->early, sm3);
  }
  const unsigned first_urgent = step.count;
  while (step.free_lanes > 0 && others->first && others->first->urgent) {
    add_job(&step, pop(others), sm3);
  }
  const unsigned first_awaited = step.count;
  while (step.free_lanes > 0 && awaited->first) add_job(&step, pop(awaited), sm3);
  const unsigned first_spare = step.count;
  while (step.free_lanes > 0 && others->first) add_job(&step, pop(others), sm3);

  (sm3 ? kdf_step : sponge_step)(h->kernels, step.jobs, step.count);

  for (unsigned i = first_awaited; i < first_spare; i++) {
    if (step.jobs[i]->out_bytes) push_back(awaited, step.jobs[i]);
  }
  put_back(others, &step, first_spare, step.count);
  put_back(others, &step, first_urgent, first_awaited);
}

/* Takes the unfinished ones among `count` adjacent jobs out of the queue. */
static job_queue withdraw(job_queue *queue, const hash_job *jobs, size_t count) {
  size_t unfinished = 0;
  for (size_t i = 0; i < count; i++) unfinished += jobs[i].out_bytes != 0;

  job_queue taken = {0};
  for (hash_job **link = &queue->first, *before = NULL; unfinished;) {
    hash_job *job = *link;
    ASSERT(job); /* or one of them was never started */
    if ((uintptr_t)job - (uintptr_t)jobs < count * sizeof *jobs) {
      *link = job->next;
      if (!job->next) queue->last = before;
      push_back(&taken, job);
      unfinished--;
    } else {
      before = job;
      link = &job->next;
    }
  }
  return taken;
}

void hash_await(hasher *h, hash_job *jobs, size_t count) {
  job_queue awaited = withdraw(&h->started, jobs, count);
  while (awaited.first) run_step(h, &awaited);
}
