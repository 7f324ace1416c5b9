/* Stands in for the compiler's header: SIMDe's intrinsics, and those that its 0.7.4 lacks. */
#include_next <immintrin.h>

#ifndef AIGIS_TEST_AVX512_IMMINTRIN_H
#define AIGIS_TEST_AVX512_IMMINTRIN_H

#include <stdbool.h>
#include <stdlib.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#include <simde/x86/clmul.h>
#include <simde/x86/gfni.h>

/* A barrier cannot name a register of 64 bytes. `__asm__ volatile` is left as it is. */
#define __asm__(...)

/* A fault that a test can switch on, to see that these kernels are the ones that run. */
static bool wrong_shuffle;
__attribute__((constructor)) static void read_fault(void) {
  wrong_shuffle = getenv("WRONG_SHUFFLE");
}
#undef _mm512_shuffle_epi8
#define _mm512_shuffle_epi8(a, b) (simde_mm512_shuffle_epi8(a, b) ^ (int64_t)wrong_shuffle)

/* SIMDe's own alias has the wrong parameters. */
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16

/* An operation on 16 bytes, for each row of two wider vectors. */
#define ON_ROWS(operation, a, b)                                                                   \
  __extension__({                                                                                  \
    union {                                                                                        \
      __typeof__(a) whole;                                                                         \
      __m128i rows[sizeof(a) / 16];                                                                \
    } x_ = {a}, y_ = {b};                                                                          \
    for (size_t i_ = 0; i_ < sizeof x_ / 16; i_++)                                                 \
      x_.rows[i_] = operation(x_.rows[i_], y_.rows[i_]);                                           \
    x_.whole;                                                                                      \
  })

#define _mm256_aesenc_epi128(a, b) ON_ROWS(_mm_aesenc_si128, a, b)
#define _mm512_aesenc_epi128(a, b) ON_ROWS(_mm_aesenc_si128, a, b)
#define _mm256_aesenclast_epi128(a, b) ON_ROWS(_mm_aesenclast_si128, a, b)
#define _mm512_aesenclast_epi128(a, b) ON_ROWS(_mm_aesenclast_si128, a, b)

/* IFMA: adds to each word of `sum` the 52 bits from `shift` of the product of 52 bits by 52. */
#define MADD52(shift, sum, a, b)                                                                   \
  __extension__({                                                                                  \
    __typeof__(sum) sum_ = sum, a_ = a, b_ = b;                                                    \
    const uint64_t mask_ = (1ull << 52) - 1;                                                       \
    for (size_t i_ = 0; i_ < sizeof sum_ / 8; i_++)                                                \
      sum_[i_] += (uint64_t)((__uint128_t)(a_[i_] & mask_) * (b_[i_] & mask_) >> shift) & mask_;   \
    sum_;                                                                                          \
  })

#define _mm512_madd52lo_epu64(sum, a, b) MADD52(0, sum, a, b)
#define _mm512_madd52hi_epu64(sum, a, b) MADD52(52, sum, a, b)

/* A vector whose element i_ of that type is `value`. */
#define BY_ELEMENT(type, value)                                                                    \
  __extension__({                                                                                  \
    union {                                                                                        \
      __m512i whole;                                                                               \
      type at[64 / sizeof(type)];                                                                  \
    } r_;                                                                                          \
    for (size_t i_ = 0; i_ < 64 / sizeof(type); i_++) r_.at[i_] = (value);                         \
    r_.whole;                                                                                      \
  })
#define _mm512_cvtepu8_epi16(a) BY_ELEMENT(uint16_t, ((__v32qu)(a))[i_])
#define _mm512_cvtepu32_epi64(a) BY_ELEMENT(uint64_t, ((__v8su)(a))[i_])
#define _mm512_maskz_loadu_epi8(mask, in) BY_ELEMENT(uint8_t, (mask) >> i_ & 1 ? (in)[i_] : 0)
#define _mm512_cmplt_epi16_mask(a, b) _mm512_movepi16_mask((__m512i)((__v32hi)(a) < (__v32hi)(b)))

#define _mm512_mask_storeu_epi16(out, mask, a)                                                     \
  for (size_t i_ = 0; i_ < 32; i_++)                                                               \
    if ((mask) >> i_ & 1) (out)[i_] = ((__v32hi)(a))[i_]

#define _mm512_maskz_compress_epi16(mask, a)                                                       \
  __extension__({                                                                                  \
    __v32hi kept_ = {0};                                                                           \
    for (size_t j_ = 0, n_ = 0; j_ < 32; j_++)                                                     \
      if ((mask) >> j_ & 1) kept_[n_++] = ((__v32hi)(a))[j_];                                      \
    (__m512i) kept_;                                                                               \
  })

#endif
