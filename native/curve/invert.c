/* Inversion modulo p in constant time, by the division steps of Bernstein and Yang, "Fast
 * constant-time gcd computation and modular inversion" (2019).
 *
 * Starting from (delta, f, g) = (1/2, p, a), a step is
 *   (1 - delta, g, (g - f) / 2)             if delta > 0 and g is odd,
 *   (1 + delta, f, (g + (g mod 2) f) / 2)   otherwise.
 * For 256-bit inputs, 590 steps reach g = 0 and f = +-1. That bound is libsecp256k1's.
 * The same steps, modulo p, take (d, e) from (0, 1), and keep d a = f and e a = g. */
#include "integer.h"

#ifdef CURVE_HAS_64_BITS
#include "divsteps.h"

void integer_invert(integer *a) {
  static const prime P = {{{-19, 0, 0, 0, 1 << (255 - 4 * STEPS)}}, 0x6bca1af286bca1b};
  invert_modulo(a, &P);
}
#else
#include "../common/assert.h"

enum { STEPS = 30, ROUNDS = 20, LIMBS = 9, LIMB_MASK = (1 << STEPS) - 1 };
enum { TOP_BITS = 255 - STEPS * (LIMBS - 1), INVERSE_OF_19 = 0x286bca1b /* modulo 2^30 */ };
_Static_assert(590 <= STEPS * ROUNDS, "too few steps for some inputs");

/* Limbs of 30 bits. The last holds the sign, and the others are not negative. */
typedef struct {
  int32_t limbs[LIMBS];
} signed_integer;

/* What 30 steps do: 2^30 (f, g) becomes (u f + v g, q f + r g). |u| + |v|, |q| + |r| <= 2^30. */
typedef struct {
  int32_t u, v, q, r;
} transition;

/* All ones if the top bit is set. The barrier keeps it from becoming a branch or a selection. */
static inline uint64_t sign_mask(uint64_t value) {
  value = (uint64_t)((int64_t)value >> 63);
  __asm__("" : "+r"(value));
  return value;
}

/* The next 30 steps depend only on the low 30 bits of f and g. `zeta` is -delta - 1/2. A row of the
 * transition travels in one word, as u + 2^32 v or q + 2^32 r. */
static transition divide(uint64_t *zeta, uint32_t f, uint32_t g) {
  uint64_t uv = 1, qr = (uint64_t)1 << 32, z = *zeta;
  for (int i = 0; i < STEPS; i++) {
    const uint64_t positive = sign_mask(z), odd = sign_mask((uint64_t)g << 63);
    const uint64_t swap = positive & odd;
    const uint32_t new_f = f ^ ((f ^ g) & (uint32_t)swap);
    g = (g + (uint32_t)(((f ^ positive) - positive) & odd)) >> 1;
    f = new_f;
    qr += ((uv ^ positive) - positive) & odd;
    uv = (uv + (qr & swap)) << 1;
    z = (z ^ swap) - 1;
  }
  *zeta = z;
  const uint64_t half = (uint64_t)1 << 31; /* undoes the borrow of a negative u or q */
  return (transition){(int32_t)uv, (int32_t)((uv + half) >> 32), (int32_t)qr,
                      (int32_t)((qr + half) >> 32)};
}

/* The m < 2^30 for which 2^30 divides sum + m p. It is 0 for f and g, whose division is exact. */
static inline int32_t multiple_of_p(int64_t sum) {
  return (int32_t)((uint32_t)sum * INVERSE_OF_19 & LIMB_MASK);
}

/* (a, b) = (u a + v b, q a + r b) / 2^30 modulo p. The larger magnitude grows by less than p, so it
 * stays below 2^260, and every sum below 2^61. */
static void apply(signed_integer *a, signed_integer *b, const transition *t) {
  const int64_t u = t->u, v = t->v, q = t->q, r = t->r;
  int64_t x = u * a->limbs[0] + v * b->limbs[0], y = q * a->limbs[0] + r * b->limbs[0];
  const int64_t m = multiple_of_p(x), n = multiple_of_p(y);
  x = (x - 19 * m) >> STEPS, y = (y - 19 * n) >> STEPS;
  for (size_t i = 1; i < LIMBS; i++) {
    x += u * a->limbs[i] + v * b->limbs[i], y += q * a->limbs[i] + r * b->limbs[i];
    if (i == LIMBS - 1) x += m << TOP_BITS, y += n << TOP_BITS;
    a->limbs[i - 1] = x & LIMB_MASK, x >>= STEPS;
    b->limbs[i - 1] = y & LIMB_MASK, y >>= STEPS;
  }
  a->limbs[LIMBS - 1] = (int32_t)x, b->limbs[LIMBS - 1] = (int32_t)y;
}

/* out = sign d - n p, with the n that brings it within about 2^254 of 2^255. */
static void pack(integer *out, const signed_integer *d, int32_t sign) {
  const int32_t top = sign * d->limbs[LIMBS - 1];
  const int32_t n = ((top + (1 << (TOP_BITS - 1))) >> TOP_BITS) - 1;
  int64_t sum = 19 * n + sign * d->limbs[0];
  for (size_t i = 1; i < LIMBS; i++, sum >>= 32) {
    const int32_t limb = i < LIMBS - 1 ? sign * d->limbs[i] : top - n * (1 << TOP_BITS);
    sum += (int64_t)limb * (1 << (STEPS * i - 32 * (i - 1)));
    out->words[i - 1] = (uint32_t)sum;
  }
}

void integer_invert(integer *a) {
  signed_integer f, g, d = {{0}}, e = {{1}};
  for (unsigned i = 0; i < LIMBS; i++) {
    f.limbs[i] = i == 0 ? LIMB_MASK - 18 : i < LIMBS - 1 ? LIMB_MASK : (1 << TOP_BITS) - 1;
    g.limbs[i] = (int32_t)integer_bits(a, STEPS * i, STEPS);
  }
  uint64_t zeta = UINT64_MAX;
  for (int round = 0; round < ROUNDS; round++) {
    const transition t = divide(&zeta, (uint32_t)f.limbs[0], (uint32_t)g.limbs[0]);
    apply(&f, &g, &t);
    apply(&d, &e, &t);
  }
  for (size_t i = 0; i < LIMBS; i++) ASSERT(g.limbs[i] == 0);
  pack(a, &d, (int32_t)sign_mask((uint64_t)f.limbs[LIMBS - 1]) | 1);
  integer_reduce(a);
}
#endif
