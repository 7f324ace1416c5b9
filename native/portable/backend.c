#include "../common/secret.h"
#include "kernels.h"

static void portable_wipe_scratch(hash_suite suite) {
  (void)suite;
  uint8_t scratch[3072];
  wipe(scratch, sizeof scratch);
}

const aigis_backend aigis_portable = {
    .ntt = portable_ntt,
    .inverse_ntt = portable_inverse_ntt,
    .dot = portable_dot,
    .dot_linear = portable_dot_linear,
    .add = portable_add,
    .subtract = portable_subtract,
    .compress = portable_compress,
    .decompress = portable_decompress,
    .encode = portable_encode,
    .decode = portable_decode,
    .exceeds = portable_exceeds,
    .noise = portable_noise,
    .reject_packed = portable_reject_packed,
    .reject_words = portable_reject_words,
    .hash = {.keccak_lanes = 1,
             .sm3_lanes = 1,
             .keccak = portable_keccak,
             .sm3 = portable_sm3,
             .wipe_scratch = portable_wipe_scratch},
};
