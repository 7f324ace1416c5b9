/* What a host keeps during one call: see context.h. */
#ifndef AIGIS_STATE_H
#define AIGIS_STATE_H

#include "../backend.h"
#include "../hash/hash.h"

/* Items in one call: enough to fill eight lanes twice. */
enum { CHUNK = 16 };

typedef struct {
  const aigis_kem *kem;
  const aigis_backend *backend;
  hasher hashes;
} context;

/* For one call on `count` items. */
static inline context context_for(const aigis_kem *kem, const aigis_backend *backend,
                                  size_t count) {
  return (context){
      kem, backend, {.suite = kem->suite, .kernels = &backend->hash, .single = count == 1}};
}

/* Every function that hands a secret to a kernel, or awaits a hash of one, ends with this. */
static inline void wipe_scratch(context *ctx) { ctx->backend->hash.wipe_scratch(ctx->kem->suite); }

/* The XOF streams of a matrix's entries, row by row. 672 bytes is four SHAKE128 blocks. */
typedef struct {
  hash_job jobs[MAX_K * MAX_K];
  uint8_t seeds[MAX_K * MAX_K][SEED_BYTES + 2];
  uint8_t streams[MAX_K * MAX_K][672];
} matrix;

/* k + 1 rows of k polynomials in the NTT domain: the transpose of A, and then t. A prepared key
 * has them in `rows`. Otherwise `rows` is null, and each is derived when it is needed. */
typedef struct {
  const poly *rows;
  const uint8_t *bytes;
  matrix a;
} pke_public;

typedef struct {
  poly s[MAX_K];
} pke_secret;

#endif
