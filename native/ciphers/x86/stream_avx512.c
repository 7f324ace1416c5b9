/* The same rounds as simd/stream.c, twice as wide. */
#define AIGIS_AVX512
#include "../simd/stream.h"

void chacha20_avx512(const uint32_t state[16], uint8_t *text, size_t length) {
  xor_stream(CHACHA20, state, text, length);
}

void salsa20_avx512(const uint32_t state[16], uint8_t *text, size_t length) {
  xor_stream(SALSA20, state, text, length);
}
