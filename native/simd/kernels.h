/* The vector kernels, which each vector backend compiles against its own vec.h and
 * multiply.h. backend.h states what each needs and gives. */
#ifndef AIGIS_SIMD_KERNELS_H
#define AIGIS_SIMD_KERNELS_H

#include "../backend.h"

/* `static`, for a second copy of them in one program. */
#ifndef SIMD_LINKAGE
#define SIMD_LINKAGE
#endif

SIMD_LINKAGE void simd_ntt(poly *a, unsigned layers);
SIMD_LINKAGE void simd_inverse_ntt(poly *a, unsigned layers);

SIMD_LINKAGE void simd_dot(poly *out, const poly *a, const poly *b, unsigned k);
SIMD_LINKAGE void simd_dot_linear(poly *out, const poly *a, const poly *b, unsigned k);
SIMD_LINKAGE void simd_add(poly *a, const poly *b);
SIMD_LINKAGE void simd_subtract(poly *a, const poly *b);

SIMD_LINKAGE void simd_compress(uint8_t *out, const poly *a, unsigned width);
SIMD_LINKAGE void simd_decompress(poly *a, const uint8_t *in, unsigned width, unsigned bias);
SIMD_LINKAGE void simd_encode(uint8_t *out, const poly *a);
SIMD_LINKAGE uint32_t simd_decode(poly *a, const uint8_t *in);
SIMD_LINKAGE uint32_t simd_exceeds(const poly *a, unsigned eta);

SIMD_LINKAGE void simd_noise(poly *a, const uint8_t *in, unsigned eta);
SIMD_LINKAGE size_t simd_reject_packed(int16_t *out, const uint8_t *in, size_t count);
SIMD_LINKAGE size_t simd_reject_words(int16_t *out, const uint8_t *in, size_t count);

/* One lane in ordinary registers, for a serial chain. */
void serial_keccak(uint64_t state[25]);
void serial_sm3(const sm3_lane *lane);

/* Those that Aigis-enc-1 to 4 use. */
#define SIMD_AIGIS_KERNELS                                                                         \
  .ntt = simd_ntt, .inverse_ntt = simd_inverse_ntt, .dot = simd_dot, .add = simd_add,              \
  .subtract = simd_subtract, .compress = simd_compress, .decompress = simd_decompress,             \
  .encode = simd_encode, .decode = simd_decode, .exceeds = simd_exceeds, .noise = simd_noise,      \
  .reject_packed = simd_reject_packed

/* A backend's table starts with these, and adds its own hash lanes. */
#define SIMD_KERNELS                                                                               \
  SIMD_AIGIS_KERNELS, .dot_linear = simd_dot_linear, .reject_words = simd_reject_words

#endif
