#include "../native/common/secret.h"
#include "keccak_x2.h"
#include "sm3_x4.h"

/* The deepest kernel is SM3, with 68 vectors of expanded message. */
void simd128_wipe_scratch(hash_suite suite) {
  (void)suite;
  uint8_t scratch[3072];
  wipe(scratch, sizeof scratch);
}

const aigis_backend aigis_simd128 = {
    SIMD_KERNELS,
    .hash = {.keccak_lanes = 2,
             .sm3_lanes = 4,
             .keccak = keccak_lanes,
             .sm3 = sm3_lanes,
             .wipe_scratch = simd128_wipe_scratch},
};

/* For the hybrids' modules, from which the linker then drops the other hash and kernels. */
const aigis_backend aigis_simd128_shake = {
    SIMD_AIGIS_KERNELS,
    .hash = {.keccak_lanes = 2, .keccak = keccak_lanes, .wipe_scratch = simd128_wipe_scratch},
};

const aigis_backend aigis_simd128_sm3 = {
    SIMD_AIGIS_KERNELS,
    .hash = {.sm3_lanes = 4, .sm3 = sm3_lanes, .wipe_scratch = simd128_wipe_scratch},
};
