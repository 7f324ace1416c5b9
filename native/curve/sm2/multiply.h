/* A multiple of a point, by windows of four bits, over the field that was included first.
 *
 * An odd k < n is the sum of d_i 16^i for i < 64, with odd digits from -15 to 15: d_i = 2 b_i - 15,
 * where b_i are the hexadecimal digits of (k + 2^256 - 1) / 2. No digit is zero, so every scalar
 * takes the same steps.
 *
 * No addition meets a special case. It would need A + D or A - D to be a multiple of n, where A is
 * the multiple so far and D the one that is added. Both of those are sums of odd digits times
 * distinct powers of 16, so they are not zero, and are below 2^256 < 2n in magnitude. That leaves n
 * and -n. Before the last round the sums are below 2^252, and in it they are even until d_0 is
 * added, last of all. Then A + D = k is not n. And A - D = k - 2 d_0 = n needs d_0 = 16 - n = 13
 * modulo 32, so k > n. The same holds for -k, whose digits are the negatives. */
#ifndef AIGIS_SM2_MULTIPLY_H
#define AIGIS_SM2_MULTIPLY_H

#include "../chunk.h"
#include "points.h"

enum { DIGITS = 64, ENTRIES = 8 };

/* P, 3P, ... 15P */
typedef affine_point odd_multiples[ENTRIES];

/* Gives the b_i of the scalar k modulo n, or of 1 for 0. An even k goes as -(n - k). */
static void recode(integer *b, const uint8_t scalar[32]) {
  integer k, negative;
  read_integer(&k, scalar), reduce_modulo(&k, &ORDER);
  k.words[0] |= zero_mask(&k) & 1;
  const uint32_t even = bit_mask(~k.words[0] & 1);
  subtract(&negative, &ORDER, &k), replace_if(even, &k, &negative);
  for (unsigned i = 0; i < 8; i++) {
    b->words[i] = (k.words[i] >> 1 | (i < 7 ? k.words[i + 1] : 1) << 31) ^ even;
  }
}

enum { CHUNKS = sizeof(affine_point) / sizeof(chunk) };
_Static_assert(sizeof(affine_point) % sizeof(chunk) == 0, "a point is whole chunks");

/* out = (2 b - 15) P. It reads every entry, so that no address depends on b. */
static NEVER_INLINE void look_up(affine_point *out, const odd_multiples table, uint32_t b) {
  const uint32_t negative = bit_mask(~b >> 3 & 1), index = (b ^ negative) & 7;
  const chunk wanted = spread(index);
  chunk chosen[CHUNKS] = {0}, place = {0};
  for (uint32_t i = 0; i < ENTRIES; i++, place += 1) {
    const chunk mask = equal_mask(place, wanted);
    UNROLL for (size_t c = 0; c < CHUNKS; c++) chosen[c] |= mask & ((const chunk *)&table[i])[c];
  }
  UNROLL for (size_t c = 0; c < CHUNKS; c++)((chunk *)out)[c] = chosen[c];
  fe_negate_if(&out->y, negative);
}

/* Table t of `count` is that of 16^(t DIGITS / count) P. The more tables, the fewer doublings. */
static NEVER_INLINE void multiply(point *out, const uint8_t scalar[32],
                                  const odd_multiples tables[], unsigned count, unsigned rounds) {
  integer b;
  affine_point q;
  recode(&b, scalar);
  for (unsigned round = rounds; round-- > 0;) {
    for (unsigned t = count; t-- > 0;) {
      const unsigned i = t * rounds + round;
      look_up(&q, tables[t], integer_bits(&b, 4 * i, 4));
      if (i == DIGITS - 1)
        *out = (point){q.x, q.y, ONE};
      else
        point_add(out, &q);
    }
    for (unsigned i = 0; i < 4 && round > 0; i++) point_double(out);
  }
}

/* If 2P = (X, Y, Z), then scaling by Z maps the curve to one on which 2P is the affine (X, Y). The
 * additions are done there, and each sum comes back by taking Z into its own z. */
static NEVER_INLINE void make_table(odd_multiples table, const affine_point *p) {
  point multiples[ENTRIES], twice = {p->x, p->y, ONE}, sum = twice;
  point_double(&twice);
  const affine_point step = {twice.x, twice.y};
  scale(&sum.x, &sum.y, &twice.z);
  for (size_t i = 1; i < ENTRIES; i++) {
    point_add(&sum, &step);
    multiples[i] = sum, times(&multiples[i].z, &twice.z);
  }
  make_affine(multiples + 1, ENTRIES - 1);
  table[0] = *p;
  for (size_t i = 1; i < ENTRIES; i++) table[i] = (affine_point){multiples[i].x, multiples[i].y};
}

#endif
