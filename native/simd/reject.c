/* From hash output to the coefficients of the matrix. */
#include "bits.h"
#include "kernels.h"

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
