/* The AVX2 backend, with its hash lanes compiled again for a CPU that has AVX-512VL. Vectors stay
 * 256 bits wide, so no core slows its clock; they gain rotations, three-input logic and 16 more
 * registers. */
#include "../avx2/keccak_x4.h"
#include "../avx2/scratch.h"
#include "../avx2/sm3_x8.h"

static inline keccak_word keccak_rotate(keccak_word x, unsigned n) {
  return (keccak_word)_mm256_rolv_epi64((__m256i)x, _mm256_set1_epi64x(n));
}

static inline sm3_word sm3_rotate(sm3_word x, unsigned n) {
  return (sm3_word)_mm256_rolv_epi32((__m256i)x, _mm256_set1_epi32((int)n));
}

/* vzeroall leaves registers 16 to 31 as they are. */
static void avx512_wipe_scratch(hash_suite suite) {
  __asm__ volatile(".irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n\t"
                   "vpxord %xmm\\n, %xmm\\n, %xmm\\n\n\t"
                   ".endr");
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
