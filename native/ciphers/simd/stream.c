#include "stream.h"

void chacha20_simd(const uint32_t state[16], uint8_t *text, size_t length) {
  xor_stream(CHACHA20, state, text, length);
}

void salsa20_simd(const uint32_t state[16], uint8_t *text, size_t length) {
  xor_stream(SALSA20, state, text, length);
}
