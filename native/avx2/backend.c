#include "keccak_x4.h"
#include "scratch.h"
#include "sm3_x8.h"

/* A rotation by whole bytes is one shuffle, where any other is two shifts and an or. */
static inline keccak_word keccak_rotate(keccak_word x, unsigned n) {
  if (n % 8) return (n == 1 ? x + x : x << n) | x >> (64 - n);
  const uint64_t bytes = 0x0706050403020100, low = bytes << n | bytes >> (64 - n);
  const uint64_t high = low + 0x0808080808080808;
  return (keccak_word)vec_shuffle((vec)x, (vec)(vec_u64){low, high, low, high});
}

static inline sm3_word sm3_rotate(sm3_word x, unsigned n) {
  return n == 8 ? shuffle_bytes(x, 0x02010003) : x << n | x >> (32 - n);
}

const aigis_backend aigis_avx2 = {
    SIMD_KERNELS,
    .hash = {.keccak_lanes = 4,
             .sm3_lanes = 8,
             .keccak = keccak_lanes,
             .sm3 = sm3_lanes,
             .wipe_scratch = avx2_wipe_scratch},
};
