/* Between polynomials and bytes. */
#include "bits.h"
#include "field.h"
#include "kernels.h"

/* round(x 2^width / q) modulo 2^width, for any int16. The estimate is off by at most one, so the
 * remainder is within q of zero: 16 bits hold it, and it says which way to correct. */
static ALWAYS_INLINE vec compress(vec x, unsigned width) {
  const int ratio = (COMPRESSION_RATIO + (1 << 11 >> width >> 1)) >> (11 - width);
  const vec estimate = vec_multiply_round(x, vec_splat(ratio));
  const vec remainder = (vec)(((vec_u16)x << width) - (vec_u16)estimate * (vec_u16)vec_splat(Q));
  const vec rounded = estimate - (remainder > vec_splat(Q / 2)) +
                      (remainder < vec_splat(-(Q / 2))); /* true is -1 */
  return rounded & vec_splat((1 << width) - 1);
}

void simd_compress(uint8_t *out, const poly *a, unsigned width) {
  poly compressed;
  for (size_t i = 0; i < N; i += VEC_LANES) {
    vec_store(&compressed.coeffs[i], compress(vec_load(&a->coeffs[i]), width));
  }
  pack_poly(out, &compressed, width);
}

/* With y and the bias scaled up to 11 bits, and q = 15 * 2^9 + 1, (y q + bias) >> 11 is
 * (15 y + ((y + bias) >> 9)) >> 2, in which nothing exceeds 15 bits. */
void simd_decompress(poly *a, const uint8_t *in, unsigned width, unsigned bias) {
  const vec scaled_bias = vec_splat((int)(bias << (11 - width)));
  unpack_poly(a, in, width);
  for (size_t i = 0; i < N; i += VEC_LANES) {
    const vec y = vec_load(&a->coeffs[i]) << (11 - width);
    vec_store(&a->coeffs[i], (y * 15 + ((y + scaled_bias) >> 9)) >> 2);
  }
}

void simd_encode(uint8_t *out, const poly *a) {
  poly canonical;
  for (size_t i = 0; i < N; i += VEC_LANES) {
    vec_store(&canonical.coeffs[i], field_canonical(vec_load(&a->coeffs[i])));
  }
  pack_poly(out, &canonical, Q_BITS);
}

uint32_t simd_decode(poly *a, const uint8_t *in) {
  vec too_large = {0};
  unpack_poly(a, in, Q_BITS);
  for (size_t i = 0; i < N; i += VEC_LANES) {
    const vec value = vec_load(&a->coeffs[i]);
    too_large |= value > Q - 1;
    vec_store(&a->coeffs[i], field_canonical(value - Q));
  }
  return vec_any(too_large);
}

uint32_t simd_exceeds(const poly *a, unsigned eta) {
  const vec above = vec_splat((int)eta), below = Q - above;
  vec outside = {0};
  for (size_t i = 0; i < N; i += VEC_LANES) {
    const vec x = field_canonical(vec_load(&a->coeffs[i]));
    outside |= (x > above) & (x < below);
  }
  return vec_any(outside);
}
