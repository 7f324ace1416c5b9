/* From hash output to noise. */
#include "bits.h"
#include "kernels.h"

/* The ones among the low eta bits, less the ones above them. Needs 0 <= bits < 4^eta, and eta <= 4.
 */
static ALWAYS_INLINE vec binomial(vec bits, unsigned eta) {
  return vec_nibble_ones(bits & vec_splat((1 << eta) - 1)) - vec_nibble_ones(bits >> eta);
}

/* At eta 4 and 8 a coefficient has whole bytes, and needs no unpacking. */
void simd_noise(poly *a, const uint8_t *in, unsigned eta) {
  if (eta == 4) {
    for (size_t i = 0; i < N; i += VEC_LANES) {
      vec_store(&a->coeffs[i], binomial(vec_widen(in + i), 4));
    }
  } else if (eta == 8) {
    for (size_t i = 0; i < N; i += VEC_LANES) {
      const vec bits = vec_load(in + 2 * i);
      const vec ones = vec_nibble_ones(bits & 0x0f0f) + vec_nibble_ones((bits >> 4) & 0x0f0f);
      vec_store(&a->coeffs[i], (ones & 0xff) - (ones >> 8));
    }
  } else {
    unpack_poly(a, in, 2 * eta);
    for (size_t i = 0; i < N; i += VEC_LANES) {
      vec_store(&a->coeffs[i], binomial(vec_load(&a->coeffs[i]), eta));
    }
  }
}
