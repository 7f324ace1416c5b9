#include <immintrin.h>

#include "../secret.h"
#include "../simd/kernels.h"

/* The deepest kernel is SM3, with 68 vectors of expanded message. Vector registers go too, since
 * a signal or the dynamic linker may save them on the stack later. */
static void avx2_wipe_scratch(void) {
  uint8_t scratch[4096];
  wipe(scratch, sizeof scratch);
  _mm256_zeroall();
}

const aigis_backend aigis_avx2 = {
    SIMD_KERNELS,
    .keccak_lanes = 4,
    .sm3_lanes = 8,
    .wipe_scratch = avx2_wipe_scratch,
};
