/* SHA-3, SHAKE and the SM3 KDF (docs/formats.md, "Hashes"), as jobs.
 *
 * Starting a job only queues it. Awaiting some jobs runs them, along with as many other queued jobs
 * as the vector unit has room for. So a caller starts each hash as soon as its input exists, and
 * awaits it as late as it can. The order in which they run is hash.c's affair alone. */
#ifndef AIGIS_HASH_H
#define AIGIS_HASH_H

#include "kernels.h"

#ifdef AIGIS_STREAMING
/* With one lane there is nothing to gain by queueing, so a job runs as it starts. */
typedef struct {
  hash_suite suite;
} hasher;
typedef char hash_job;
#else
#include "queue.h"
#endif

/* In the SHAKE suite: SHA3-256, SHA3-512, SHAKE128 and SHAKE256. In the other, all are the KDF. */
typedef enum { HASH_H, HASH_G, HASH_XOF, HASH_PRF } hash_function;

/* `out_bytes` is a positive multiple of 8, and of 32 for the KDF. The job, input and output must
 * stay put until it is awaited. */
void hash_start(hasher *h, hash_job *job, hash_function function, uint8_t *out, size_t out_bytes,
                const uint8_t *in, size_t in_bytes);

/* Returns once `count` adjacent jobs have written their output. They hold no secret afterwards. */
void hash_await(hasher *h, hash_job *jobs, size_t count);

#ifndef AIGIS_STREAMING
/* Says that these bytes are about to be written in order, and that H of them will be started next.
 * Returns whether hashing begins on each part as hash_written() reports it. */
bool hash_expect(hasher *h, const uint8_t *in, size_t in_bytes);

/* The expected bytes are written up to `end`, which is short of their own end. */
static inline void hash_written(hasher *h, const uint8_t *end) { h->written = end; }
#endif

#endif
