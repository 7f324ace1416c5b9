/* Elements of four full words, and their products of eight, for the fields that use BMI2 and ADX.
 * MULX leaves the flags alone, and ADCX and ADOX each use one flag, so that two chains of carries
 * run through a row of products at once. */
#ifndef AIGIS_CURVE_WORDS_H
#define AIGIS_CURVE_WORDS_H

#include "../../common/unroll.h"
#include "../integer.h"

#define CHUNK_BYTES 32 /* these fields come with AVX2 */

typedef struct {
  uint64_t limbs[4];
} fe;

static inline void join_words(fe *out, const integer *a) {
  UNROLL for (size_t i = 0; i < 4; i++) {
    out->limbs[i] = a->words[2 * i] | (uint64_t)a->words[2 * i + 1] << 32;
  }
}

static inline void split_words(integer *out, const fe *a) {
  UNROLL for (size_t i = 0; i < 8; i++) out->words[i] = (uint32_t)(a->limbs[i / 2] >> 32 * (i % 2));
}

/* The operands t0 to t3, or b0 to b3: four words, in registers or in memory. */
#define T(kind, t) [t0] kind((t)[0]), [t1] kind((t)[1]), [t2] kind((t)[2]), [t3] kind((t)[3])
#define B(kind, b) [b0] kind((b)[0]), [b1] kind((b)[1]), [b2] kind((b)[2]), [b3] kind((b)[3])

/* Word by word: a vector copy would stall on the narrower stores before it. */
static ALWAYS_INLINE void store(fe *out, const uint64_t t[4]) {
  UNROLL for (size_t i = 0; i < 4; i++)((volatile uint64_t *)out->limbs)[i] = t[i];
}

/* (top, t[0..3]) = t[0..3] + k b, which always fits in five words. XOR clears both flags. */
#define ADD_ROW(top, t, k, kind, b)                                                                \
  do {                                                                                             \
    uint64_t low, high;                                                                            \
    __asm__("xor %k[t4], %k[t4];"                                                                  \
            "mulx %[b0], %[low], %[high]; adcx %[low], %[t0]; adox %[high], %[t1];"                \
            "mulx %[b1], %[low], %[high]; adcx %[low], %[t1]; adox %[high], %[t2];"                \
            "mulx %[b2], %[low], %[high]; adcx %[low], %[t2]; adox %[high], %[t3];"                \
            "mulx %[b3], %[low], %[high]; adcx %[low], %[t3]; adox %[high], %[t4];"                \
            "adc $0, %[t4]"                                                                        \
            : T("+&r", t), [t4] "=&r"(top), [low] "=&r"(low), [high] "=&r"(high)                   \
            : "d"((uint64_t)(k)), B(kind, b)                                                       \
            : "cc");                                                                               \
  } while (0)

static ALWAYS_INLINE void multiply_words(uint64_t t[8], const fe *a, const fe *b) {
  uint64_t first;
  __asm__("mulx %[b0], %[t0], %[t1];"
          "mulx %[b1], %[low], %[t2]; add %[low], %[t1];"
          "mulx %[b2], %[low], %[t3]; adc %[low], %[t2];"
          "mulx %[b3], %[low], %[t4]; adc %[low], %[t3]; adc $0, %[t4]"
          : T("=&r", t), [t4] "=&r"(t[4]), [low] "=&r"(first)
          : "d"(a->limbs[0]), B("m", b->limbs)
          : "cc");
  ADD_ROW(t[5], t + 1, a->limbs[1], "m", b->limbs);
  ADD_ROW(t[6], t + 2, a->limbs[2], "m", b->limbs);
  ADD_ROW(t[7], t + 3, a->limbs[3], "m", b->limbs);
}

/* The six products of different words, whose sum is below 2^448; then twice that, on one flag, plus
 * the four squares, on the other. */
static ALWAYS_INLINE void square_words(uint64_t t[8], const fe *a) {
  uint64_t low, high;
  __asm__("mov (%[a]), %%rdx; mulx 8(%[a]), %[t1], %[t2];"
          "mulx 16(%[a]), %[low], %[t3]; add %[low], %[t2];"
          "mulx 24(%[a]), %[low], %[t4]; adc %[low], %[t3];"
          "mov 24(%[a]), %%rdx; mulx 8(%[a]), %[low], %[t5]; adc %[low], %[t4];"
          "mulx 16(%[a]), %[low], %[t6]; adc %[low], %[t5]; adc $0, %[t6];"
          "mov 8(%[a]), %%rdx; mulx 16(%[a]), %[low], %[high];"
          "add %[low], %[t3]; adc %[high], %[t4]; adc $0, %[t5]; adc $0, %[t6];"

          "xor %k[t7], %k[t7];"
          "mov (%[a]), %%rdx; mulx %%rdx, %[t0], %[high];"
          "adcx %[t1], %[t1]; adox %[high], %[t1];"
          "mov 8(%[a]), %%rdx; mulx %%rdx, %[low], %[high];"
          "adcx %[t2], %[t2]; adox %[low], %[t2]; adcx %[t3], %[t3]; adox %[high], %[t3];"
          "mov 16(%[a]), %%rdx; mulx %%rdx, %[low], %[high];"
          "adcx %[t4], %[t4]; adox %[low], %[t4]; adcx %[t5], %[t5]; adox %[high], %[t5];"
          "mov 24(%[a]), %%rdx; mulx %%rdx, %[low], %[high];"
          "adcx %[t6], %[t6]; adox %[low], %[t6]; adcx %[t7], %[t7]; adox %[high], %[t7]"
          : T("=&r", t), [t4] "=&r"(t[4]), [t5] "=&r"(t[5]), [t6] "=&r"(t[6]), [t7] "=&r"(t[7]),
            [low] "=&r"(low), [high] "=&r"(high)
          : [a] "r"(a), "m"(*a)
          : "rdx", "cc");
}

#endif
