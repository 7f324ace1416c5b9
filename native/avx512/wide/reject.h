/* Rejection sampling, 32 candidates at a time. A last 16 are read and written under a mask. */
#include "../../backend.h"
#include "vec.h"

/* `width` bytes hold eight candidates, and four start each 64-bit word's share of them. */
static ALWAYS_INLINE size_t reject(int16_t *out, const uint8_t *in, size_t count, uint64_t width) {
  const vec_u64 start = (vec_u64){0, 1, 2, 3, 4, 5, 6, 7} * 4 * width;
  const uint64_t each_byte = 0x0101010101010101;
  const vec_u64 bytes = start / 8 * each_byte + 0x0706050403020100;
  const vec_u64 bits = start % 8 * each_byte + width * 0x0303020201010000 + 0x0800080008000800;
  size_t kept = 0;
  for (size_t done = 0; done < count; done += VEC_LANES, in += 4 * width) {
    const unsigned taken = count - done < VEC_LANES ? 16 : VEC_LANES;
    const uint32_t present = UINT32_MAX >> (VEC_LANES - taken);
    const __m512i read = _mm512_maskz_loadu_epi8(UINT64_MAX >> (64 - taken / 8 * width), in);
    const __m512i words = ON_VECTORS(permutexvar_epi8, bytes, read);
    const vec candidates =
        (vec)ON_VECTORS(multishift_epi64_epi8, bits, words) & ((1 << Q_BITS) - 1);
    const uint32_t small = present & ON_VECTORS(cmplt_epi16_mask, candidates, vec_splat(Q));
    _mm512_mask_storeu_epi16(out + kept, present,
                             _mm512_maskz_compress_epi16(small, (__m512i)candidates));
    kept += (size_t)_mm_popcnt_u32(small);
  }
  return kept;
}

size_t simd_reject_packed(int16_t *out, const uint8_t *in, size_t count) {
  return reject(out, in, count, Q_BITS);
}

size_t simd_reject_words(int16_t *out, const uint8_t *in, size_t count) {
  return reject(out, in, count, 16);
}
