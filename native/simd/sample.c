/* From hash output to coefficients. */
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

static ALWAYS_INLINE size_t keep_below_q(int16_t *out, vec candidates) {
  return vec_keep(out, candidates, candidates < vec_splat(Q));
}

/* The last load overhangs backwards, to stay inside the input. */
size_t simd_reject_packed(int16_t *out, const uint8_t *in, size_t count) {
  const unpacker forwards = unpacker_for(Q_BITS, 0), backwards = unpacker_for(Q_BITS, 16 - Q_BITS);
  size_t kept = 0;
  for (; count > VEC_LANES; count -= VEC_LANES, in += VEC_GROUPS * Q_BITS) {
    kept += keep_below_q(out + kept, unpack(&forwards, in));
  }
  return kept + keep_below_q(out + kept, unpack(&backwards, in));
}

size_t simd_reject_words(int16_t *out, const uint8_t *in, size_t count) {
  size_t kept = 0;
  for (size_t i = 0; i < count; i += VEC_LANES) {
    kept += keep_below_q(out + kept, vec_load(in + 2 * i) & ((1 << Q_BITS) - 1));
  }
  return kept;
}
