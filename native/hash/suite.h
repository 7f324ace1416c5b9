/* The two hash suites, as hash.c drives them. A job's reach is where its next step would stop
 * reading, if the input went on that far. */
#ifndef AIGIS_SUITE_H
#define AIGIS_SUITE_H

#include "hash.h"

/* SHA-3 and SHAKE. A job takes one lane, and a step is one permutation of each. */
void sponge_start(hash_job *job, hash_function function);
const uint8_t *sponge_reach(const hash_job *job);
void sponge_step(const hash_kernels *kernels, hash_job *const jobs[], unsigned count);

/* The SM3 KDF. A step gives the jobs the lanes that they want, in order, until none is left. */
void kdf_start(hash_job *job);
unsigned kdf_lanes_wanted(const hash_job *job);
const uint8_t *kdf_reach(const hash_job *job);
void kdf_step(const hash_kernels *kernels, hash_job *const jobs[], unsigned count);

/* Reads on from an awaited XOF job, whose output so far must be whole blocks. */
void hash_read_more(hasher *h, hash_job *job, uint8_t *out, size_t out_bytes);

#endif
