/* From hash output to coefficients. */
#include "bits.h"
#include "kernels.h"

/* Needs x < 256. Neither a table nor a library call, which could be one. */
static int count_ones(uint32_t x) {
  x -= x >> 1 & 0x55;
  x = (x & 0x33) + (x >> 2 & 0x33);
  return (int)((x + (x >> 4)) & 0x0f);
}

void portable_noise(poly *a, const uint8_t *in, unsigned eta) {
  bit_reader reader = {.next = in};
  for (size_t i = 0; i < N; i++) {
    const int positive = count_ones(read_bits(&reader, eta));
    a->coeffs[i] = (int16_t)(positive - count_ones(read_bits(&reader, eta)));
  }
}

static size_t reject(int16_t *out, const uint8_t *in, size_t count, unsigned stride) {
  bit_reader reader = {.next = in};
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    out[kept] = (int16_t)(read_bits(&reader, stride) & ((1 << Q_BITS) - 1));
    kept += out[kept] < Q;
  }
  return kept;
}

size_t portable_reject_packed(int16_t *out, const uint8_t *in, size_t count) {
  return reject(out, in, count, Q_BITS);
}

size_t portable_reject_words(int16_t *out, const uint8_t *in, size_t count) {
  return reject(out, in, count, 16);
}
