/* What the backends with and without the SHA3 instructions share, beside native/simd. */
#ifndef AIGIS_NEON_KERNELS_H
#define AIGIS_NEON_KERNELS_H

#include "../simd/kernels.h"

/* In place of native/simd's, where NEON has a much shorter way. */
void neon_dot(poly *out, const poly *a, const poly *b, unsigned k);
void neon_compress(uint8_t *out, const poly *a, unsigned width);
void neon_decompress(poly *a, const uint8_t *in, unsigned width, unsigned bias);
void neon_noise(poly *a, const uint8_t *in, unsigned eta);
size_t neon_reject_packed(int16_t *out, const uint8_t *in, size_t count);

void neon_sm3(const sm3_lane lanes[], unsigned count);
void neon_wipe_scratch(hash_suite suite);

/* A backend's table starts with these, and adds its own Keccak. */
#define NEON_KERNELS                                                                               \
  .ntt = simd_ntt, .inverse_ntt = simd_inverse_ntt, .dot = neon_dot,                               \
  .dot_linear = simd_dot_linear, .add = simd_add, .subtract = simd_subtract,                       \
  .compress = neon_compress, .decompress = neon_decompress, .encode = simd_encode,                 \
  .decode = simd_decode, .exceeds = simd_exceeds, .noise = neon_noise,                             \
  .reject_packed = neon_reject_packed, .reject_words = simd_reject_words, .hash.sm3_lanes = 4,     \
  .hash.sm3 = neon_sm3, .hash.wipe_scratch = neon_wipe_scratch

#endif
