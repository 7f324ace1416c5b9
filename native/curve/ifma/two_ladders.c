/* Two Montgomery ladders, one in each half of a vector. A half's four lanes hold (x2, z2, x3, z3),
 * so that a step is three products. No value leaves the vector registers. */
#include "../../common/avx512.h"
#include "../../common/secret.h"
#include "../x86/ladders.h"
#include "field.h"

enum { A24 = 121665 };

/* The same in both halves: an order of four lanes, a set of them, and small elements. */
#define ORDER(a, b, c, d) ((lanes){a, b, c, d, 4 + (a), 4 + (b), 4 + (c), 4 + (d)})
#define LANES(a, b, c, d) (0x11 * ((a) | (b) << 1 | (c) << 2 | (d) << 3))
#define SMALL(a, b, c, d) ((elements){{{a, b, c, d, a, b, c, d}}})

/* From products (s, t, u, v) to the factors (s + t, s - t, u + v, u - v). */
static ALWAYS_INLINE elements sums_and_differences(elements a) {
  return carried(signed_sum(reordered(a, ORDER(1, 0, 3, 2)), LANES(0, 1, 0, 1), a));
}

/* In the names of RFC 7748, section 5. `swap` is 2 in a half whose points change roles, or 0. */
static ALWAYS_INLINE elements step(elements points, elements x1, lanes swap) {
  const elements abcd = sums_and_differences(points);
  /* (AA, BB, DA, CB) */
  const elements first =
      product(reordered(abcd, ORDER(0, 1, 3, 2) ^ swap), reordered(abcd, ORDER(0, 1, 0, 1) ^ swap));

  /* (AA, E, DA + CB, DA - CB) times (BB, a24, DA + CB, DA - CB) */
  const elements sums = sums_and_differences(first), plain = carried(first);
  const elements bb_aa = reordered(plain, ORDER(1, 0, 3, 2));
  const elements second = product(
      chosen(LANES(1, 0, 0, 0), plain, sums),
      chosen(LANES(0, 0, 1, 1), sums, chosen(LANES(1, 0, 0, 0), bb_aa, SMALL(0, A24, 0, 0))));

  /* (x2, AA + a24 E, x3, (DA - CB)^2) times (1, E, 1, x1) */
  const elements aa = chosen(LANES(0, 1, 0, 0), bb_aa, SMALL(0, 0, 0, 0));
  return product(carried(signed_sum(second, 0, aa)), chosen(LANES(0, 1, 0, 0), sums, x1));
}

/* An integer is the four words of a half. This gives all four lanes its 64 bits from `start`. */
static ALWAYS_INLINE lanes bits_from(lanes integers, unsigned start) {
  const unsigned word = start / 64, shift = start % 64;
  const lanes low = reorder(integers, ORDER(0, 0, 0, 0) + word) >> shift;
  if (word == 3) return low;
  return low | reorder(integers, ORDER(1, 1, 1, 1) + word) << 1 << (63 - shift);
}

/* The integers in one lane of each half. Needs limbs below 2^51 + 2^18. */
static ALWAYS_INLINE void store_integers(integer out[2], elements a, uint64_t lane) {
  lanes words = {0};
  UNROLL for (int i = 0; i < 4; i++) {
    a.limbs[i + 1] += a.limbs[i] >> 51;
    const lanes word = (a.limbs[i] & LIMB_MASK) >> 13 * i | a.limbs[i + 1] << (51 - 13 * i);
    words = choose(0x11 << i, reorder(word, ORDER(0, 0, 0, 0) + lane), words);
  }
  _mm512_storeu_si512(out, (__m512i)words);
}

static NEVER_INLINE void climb(integer x[2], integer z[2], const integer k[2], const integer u[2]) {
  const lanes scalars = (lanes)_mm512_loadu_si512(k), coordinates = (lanes)_mm512_loadu_si512(u);
  elements x1;
  UNROLL for (unsigned i = 0; i < 5; i++) x1.limbs[i] = bits_from(coordinates, 51 * i) & LIMB_MASK;
  elements points = chosen(LANES(0, 0, 1, 0), x1, SMALL(1, 0, 0, 1));
  x1 = chosen(LANES(0, 0, 0, 1), x1, SMALL(1, 0, 1, 0));
  for (unsigned t = 255; t-- > 0;) {
    const lanes bits = bits_from(scalars, t);
    points = step(points, x1, (bits ^ bits << 1) & 2);
  }
  points = carried(points);
  store_integers(x, points, 0), store_integers(z, points, 1);
}

/* More than `climb` takes with any compiler that is tested. */
static NEVER_INLINE void wipe_below(void) {
  uint8_t stack[4096];
  clear_upper_registers();
  wipe(stack, sizeof stack);
}

void two_ladders(integer x[], integer z[], const integer k[], const integer u[]) {
  climb(x, z, k, u);
  wipe_below();
}
