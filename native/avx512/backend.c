/* The AVX2 backend, with its hash lanes compiled again for a CPU that has AVX-512VL. Vectors stay
 * 256 bits wide, so no core slows its clock; they gain rotations, three-input logic and 16 more
 * registers. */
#include "../avx2/keccak_x4.h"
#include "../avx2/scratch.h"
#include "../avx2/sm3_x8.h"
#include "../common/avx512.h"

static inline keccak_word keccak_rotate(keccak_word x, unsigned n) {
  return (keccak_word)_mm256_rolv_epi64((__m256i)x, _mm256_set1_epi64x(n));
}

static inline sm3_word sm3_rotate(sm3_word x, unsigned n) {
  return (sm3_word)_mm256_rolv_epi32((__m256i)x, _mm256_set1_epi32((int)n));
}

static void avx512_wipe_scratch(hash_suite suite) {
  clear_upper_registers();
  avx2_wipe_scratch(suite);
}

const aigis_backend aigis_avx512 = {
    SIMD_KERNELS,
    .hash = {.keccak_lanes = 4,
             .sm3_lanes = 8,
             .keccak = keccak_lanes,
             .sm3 = sm3_lanes,
             .wipe_scratch = avx512_wipe_scratch},
};
