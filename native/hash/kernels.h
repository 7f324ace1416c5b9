/* The kernels that a platform supplies to the hashes. */
#ifndef AIGIS_HASH_KERNELS_H
#define AIGIS_HASH_KERNELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __x86_64__
enum { MAX_KECCAK_LANES = 8 };
#else
enum { MAX_KECCAK_LANES = 4 };
#endif

enum { HASH_BYTES = 32, MAX_SM3_LANES = 2 * MAX_KECCAK_LANES };

typedef enum { SUITE_SHAKE, SUITE_SM3 } hash_suite;

/* One SM3 compression. Chaining values are big-endian, like the digest; `out` may be `chain`. */
typedef struct {
  const uint8_t *chain, *block;
  uint8_t *out;
} sm3_lane;

typedef struct {
  /* Keccak-f[1600] on 1..keccak_lanes distinct states, and 1..sm3_lanes SM3 compressions. */
  unsigned keccak_lanes, sm3_lanes;
  void (*keccak)(uint64_t *const states[], unsigned count);
  void (*sm3)(const sm3_lane lanes[], unsigned count);

  /* Clears the stack just below the caller, where this suite's kernels leave their temporaries. */
  void (*wipe_scratch)(hash_suite suite);
} hash_kernels;

#endif
