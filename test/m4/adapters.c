/* For functions that take a structure of pointers, which a request cannot lay out. */
#include "../../native/hash/hash.h"
#include "../../native/portable/kernels.h"

void portable_keccak_one(uint64_t *state) { portable_keccak(&state, 1); }

/* The library keeps its hash_start to itself, so it comes by address. It reads only a
 * hasher's first member. */
void hash_once(__typeof__(hash_start) *start, hash_suite suite, hash_function function,
               uint8_t *out, size_t out_bytes, const uint8_t *in, size_t in_bytes) {
  start(&(hasher){.suite = suite}, NULL, function, out, out_bytes, in, in_bytes);
}
