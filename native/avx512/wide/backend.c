/* Every kernel on vectors of 512 bits. Those of native/simd are compiled again, for this file only.
 */
#define SIMD_LINKAGE static
#include "../../simd/noise.c"
#include "../../simd/ntt.c"
#include "../../simd/pack.c"
#include "../../simd/products.c"
#include "hashes.h"
#include "reject.h"

const aigis_backend aigis_avx512wide = {
    SIMD_KERNELS,
    .hash = {.keccak_lanes = 8,
             .sm3_lanes = 16,
             .keccak = keccak_lanes,
             .sm3 = sm3_lanes,
             .wipe_scratch = wipe_scratch},
};
