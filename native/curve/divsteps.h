/* Inversion modulo a prime below 2^256 on a 64-bit CPU. invert.c describes the steps, and why 590
 * of them are enough. Here a round has 60, in three runs of 20. */
#ifndef AIGIS_CURVE_DIVSTEPS_H
#define AIGIS_CURVE_DIVSTEPS_H

#include "../common/assert.h"
#include "../common/unroll.h"
#include "integer.h"

enum { RUN = 20, STEPS = 3 * RUN, STEP_ROUNDS = 10, STEP_LIMBS = 5 };
_Static_assert(590 <= STEPS * STEP_ROUNDS, "too few steps for some inputs");

static const int64_t STEP_MASK = ((int64_t)1 << STEPS) - 1;

/* Limbs of 60 bits. The last holds the sign, and the others are not negative. */
typedef struct {
  int64_t limbs[STEP_LIMBS];
} signed_integer;

/* A prime's limbs may have either sign, so that most are zero. */
typedef struct {
  signed_integer p;
  uint64_t minus_inverse; /* -1 / p modulo 2^60 */
} prime;

/* What n steps do: 2^n (f, g) becomes (u f + v g, q f + r g). |u| + |v|, |q| + |r| <= 2^n. */
typedef struct {
  int64_t u, v, q, r;
} transition;

/* The barrier keeps a mask from becoming a branch. */
static inline int64_t hidden_word(int64_t mask) {
  __asm__("" : "+r"(mask));
  return mask;
}

static inline int64_t sign_mask(int64_t value) { return hidden_word(value >> 63); }

/* Parts x + 2^21 y + 2^42 z, where |x| < 2^20 and -2^20 < y <= 2^20. */
static inline void unpack_row(int64_t *y, int64_t *z, int64_t packed) {
  const int64_t rest = (packed + (1 << RUN)) >> (RUN + 1);
  *z = (rest + (1 << RUN) - 1) >> (RUN + 1);
  *y = rest - *z * (2 << RUN);
}

/* The next 20 steps depend only on the low 20 bits of f and g. Each travels in one word with its
 * row of the transition, which starts 20 bits up and is halved with it. `zeta` is -delta - 1/2. */
static inline transition run_steps(int64_t *zeta, uint64_t low_f, uint64_t low_g) {
  const int64_t low = (1 << RUN) - 1;
  int64_t f = (int64_t)(low_f & low) + ((int64_t)1 << (2 * RUN + 1));
  int64_t g = (int64_t)(low_g & low) + ((int64_t)1 << (3 * RUN + 2)), z = *zeta;
  UNROLL for (int i = 0; i < RUN; i++) {
    const int64_t positive = sign_mask(z), odd = hidden_word(-(g & 1));
    const int64_t swap = positive & odd, added = ((f ^ positive) - positive) & odd;
    f ^= (f ^ g) & swap;
    g = (g + added) >> 1;
    z = (z ^ swap) - 1;
  }
  *zeta = z;
  transition t;
  unpack_row(&t.u, &t.v, f), unpack_row(&t.q, &t.r, g);
  return t;
}

/* Each run spoils the top 20 bits of f and g, which leaves enough for the next. */
static inline transition round_steps(int64_t *zeta, uint64_t f, uint64_t g) {
  transition all = {1, 0, 0, 1};
  for (int run = 0; run < STEPS / RUN; run++) {
    const transition t = run_steps(zeta, f, g);
    const uint64_t next_f = (t.u * f + t.v * g) >> RUN;
    g = (t.q * f + t.r * g) >> RUN, f = next_f;
    all = (transition){t.u * all.u + t.v * all.q, t.u * all.v + t.v * all.r,
                       t.q * all.u + t.r * all.q, t.q * all.v + t.r * all.r};
  }
  return all;
}

/* (u a + v b) / 2^60 modulo p. The larger magnitude grows by less than p. */
static ALWAYS_INLINE signed_integer combine(int64_t u, const signed_integer *a, int64_t v,
                                            const signed_integer *b, const prime *modulo) {
  signed_integer out;
  __int128 sum = 0;
  int64_t m = 0; /* the multiple of p that makes the division exact: 0 for f and g */
  UNROLL for (size_t i = 0; i < STEP_LIMBS; i++, sum >>= STEPS) {
    sum += (__int128)u * a->limbs[i] + (__int128)v * b->limbs[i];
    if (modulo && i == 0) m = (int64_t)((uint64_t)sum * modulo->minus_inverse) & STEP_MASK;
    if (modulo) sum += (__int128)m * modulo->p.limbs[i];
    if (i > 0) out.limbs[i - 1] = (int64_t)sum & STEP_MASK;
  }
  out.limbs[STEP_LIMBS - 1] = (int64_t)sum;
  return out;
}

/* a = j a + k p, for small j and k. */
static ALWAYS_INLINE void add_multiple(signed_integer *a, int64_t j, int64_t k,
                                       const prime *modulo) {
  __int128 sum = 0;
  UNROLL for (size_t i = 0; i < STEP_LIMBS; i++, sum >>= STEPS) {
    sum += (__int128)j * a->limbs[i] + (__int128)k * modulo->p.limbs[i];
    a->limbs[i] = i < STEP_LIMBS - 1 ? (int64_t)sum & STEP_MASK : (int64_t)sum;
  }
}

/* Needs a < p; gives 1 / a below p, or 0 for 0. */
static ALWAYS_INLINE void invert_modulo(integer *a, const prime *modulo) {
  signed_integer f = {{0}}, g, d = {{0}}, e = {{1}};
  add_multiple(&f, 0, 1, modulo);
  UNROLL for (unsigned i = 0; i < STEP_LIMBS; i++) {
    const int64_t high = i < STEP_LIMBS - 1 ? integer_bits(a, STEPS * i + 30, 30) : 0;
    g.limbs[i] = high << 30 | integer_bits(a, STEPS * i, 30);
  }
  int64_t zeta = -1;
  for (int round = 0; round < STEP_ROUNDS; round++) {
    const transition t = round_steps(&zeta, (uint64_t)f.limbs[0], (uint64_t)g.limbs[0]);
    const signed_integer next_f = combine(t.u, &f, t.v, &g, NULL);
    g = combine(t.q, &f, t.r, &g, NULL), f = next_f;
    const signed_integer next_d = combine(t.u, &d, t.v, &e, modulo);
    e = combine(t.q, &d, t.r, &e, modulo), d = next_d;
  }
  for (size_t i = 0; i < STEP_LIMBS; i++) ASSERT(g.limbs[i] == 0);

  /* The inverse is f d, and |d| < 16 p. Each turn halves that bound, and the last step ends it. */
  add_multiple(&d, sign_mask(f.limbs[STEP_LIMBS - 1]) | 1, 0, modulo);
  for (int64_t k = 8; k > 0; k /= 2) {
    add_multiple(&d, 1, -k * (sign_mask(d.limbs[STEP_LIMBS - 1]) | 1), modulo);
  }
  add_multiple(&d, 1, -sign_mask(d.limbs[STEP_LIMBS - 1]), modulo);

  UNROLL for (unsigned i = 0; i < 8; i++) {
    const unsigned at = 32 * i / STEPS, shift = 32 * i % STEPS;
    const uint64_t above = at < STEP_LIMBS - 1 ? (uint64_t)d.limbs[at + 1] << (STEPS - shift) : 0;
    a->words[i] = (uint32_t)((uint64_t)d.limbs[at] >> shift | above);
  }
}

#endif
