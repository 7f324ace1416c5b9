/* The kernels that a platform supplies. native/portable is the reference for all of them.
 *
 * Coefficients are in natural order and carry no Montgomery factor, so that two backends' results
 * are congruent modulo q, slot by slot. No kernel touches memory beyond the sizes stated here, and
 * only the two rejection samplers may branch or index on their data, which is public. */
#ifndef AIGIS_BACKEND_H
#define AIGIS_BACKEND_H

#include "kem/params.h"

/* No vector should straddle two cache lines. */
#ifdef __x86_64__
enum { POLY_ALIGNMENT = 64 };
#else
enum { POLY_ALIGNMENT = 32 };
#endif

typedef struct {
  _Alignas(POLY_ALIGNMENT) int16_t coeffs[N];
} poly;

typedef struct aigis_backend {
  /* Seven or eight layers, in place. Need |a| < q; give |a| < q. */
  void (*ntt)(poly *a, unsigned layers);
  void (*inverse_ntt)(poly *a, unsigned layers);

  /* The sum of k <= 4 products: slot by slot after eight layers, and of linear polynomials after
   * seven. Need |a|, |b| < q; give |out| < q. */
  void (*dot)(poly *out, const poly *a, const poly *b, unsigned k);
  void (*dot_linear)(poly *out, const poly *a, const poly *b, unsigned k);

  /* a += b and a -= b, unreduced. Need |a| + |b| < 2^15. */
  void (*add)(poly *a, const poly *b);
  void (*subtract)(poly *a, const poly *b);

  /* Compresses to 1..11 bits and packs. Needs |a| < 4q. */
  void (*compress)(uint8_t *out, const poly *a, unsigned width);
  /* Unpacks 1..11 bits as (y q + bias) >> width. Needs bias <= 2^width; gives 0 <= a < q. */
  void (*decompress)(poly *a, const uint8_t *in, unsigned width, unsigned bias);

  /* Packs the representatives in [0, q) at 13 bits. Needs |a| < q. */
  void (*encode)(uint8_t *out, const poly *a);
  /* Unpacks 13 bits, and returns nonzero if a value was q or more. Gives 0 <= a < q regardless. */
  uint32_t (*decode)(poly *a, const uint8_t *in);
  /* Nonzero if a coefficient is outside +-eta modulo q. Needs |a| < q and eta <= 8. */
  uint32_t (*exceeds)(const poly *a, unsigned eta);

  /* The centred binomial distribution, from 64 eta bytes; eta is 1..4 or 8. Gives |a| <= eta. */
  void (*noise)(poly *a, const uint8_t *in, unsigned eta);

  /* Store those of `count` candidates that are below q, and return how many. A candidate is 13
   * packed bits, or the low 13 bits of a 16-bit word. `count` is a multiple of 16, at least 32, and
   * `out` has room for all of them. */
  size_t (*reject_packed)(int16_t *out, const uint8_t *in, size_t count);
  size_t (*reject_words)(int16_t *out, const uint8_t *in, size_t count);

  /* Their wipe_scratch also clears what the kernels above leave. */
  hash_kernels hash;
} aigis_backend;

extern const aigis_backend aigis_portable, aigis_avx2, aigis_avx512, aigis_avx512wide, aigis_neon,
    aigis_neonsha3, aigis_simd128;

#endif
