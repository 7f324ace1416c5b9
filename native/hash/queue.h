/* A host's hash jobs, and the queue in which they wait. Only native/hash reads their members. */
#ifndef AIGIS_QUEUE_H
#define AIGIS_QUEUE_H

#include "kernels.h"

typedef struct hash_job {
  union {
    struct {
      uint64_t words[25];
      uint8_t rate, suffix;
      bool squeezing;
    } sponge;
    struct {
      uint8_t chain[32], block[64]; /* of a long input, and of a short one */
      uint32_t counter, position;   /* of the digest, and of the next block in the padded input */
    } kdf;
  };
  struct hash_job *next;
  const uint8_t *in;
  uint8_t *out;
  size_t in_bytes, out_bytes; /* a job is done when no output is left */
  bool secret, urgent;
} hash_job;

typedef struct {
  hash_job *first, *last;
} job_queue;

typedef struct {
  hash_suite suite;
  const hash_kernels *kernels;
  bool single;                       /* the call has one item, and is no batch */
  job_queue started;                 /* unfinished jobs, oldest first */
  const uint8_t *expected, *written; /* the start of an input being written, and its end so far */
  hash_job early;                    /* H of that input */
} hasher;

#endif
