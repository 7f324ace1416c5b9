/* A multiple of the base point B, for a public key: the signed comb of Hamburg,
 * "Fast and compact elliptic-curve cryptography" (2012), on the Edwards form of the curve.
 *
 * Read each of k's 255 bits as a sign, + for 1 and - for 0. The sum of +-2^i B/2 is then k B less a
 * constant, which the starting point makes up. A comb picks COMB_TEETH bits, COMB_SPACING apart,
 * and its table has their sum for each choice of signs. Half of those are the negatives of the
 * others.
 *
 * The formulas are those of Hisil, Wong, Carter and Dawson, "Twisted Edwards curves revisited"
 * (2008), for a = -1. They hold for every pair of points. */
#ifndef AIGIS_CURVE_COMB_H
#define AIGIS_CURVE_COMB_H

#include "chunk.h"
#include "point.h"

/* 4.5 KB suits a web page or a microcontroller. With 26 KB, 2 doublings do the work of 16. */
#ifdef WIDE_COMB
#include "generated/wide_comb.h"
#else
#include "generated/comb.h"
#endif

/* (x / z, y / z), with t = x y / z. All are reduced. */
typedef struct {
  fe x, y, z, t;
} edwards_point;

/* (y + x) / 2, (y - x) / 2 and d x y, of an affine point. */
typedef struct {
  fe sum, difference, product;
} addend;

/* The last step of both a sum and a double. */
static ALWAYS_INLINE void complete(edwards_point *p, const fe *e, const fe *f, const fe *g,
                                   const fe *h) {
  fe_mul2(&p->x, e, f, &p->y, g, h);
  fe_mul2(&p->z, f, g, &p->t, e, h);
}

/* p += q, or p -= q if `negate` is all ones. Negating q exchanges its sum and difference, and
 * changes the sign of c. */
static void edwards_add(edwards_point *p, const addend *q, uint32_t negate) {
  fe a, b, c, e, f, g, h;
  fe_select(&e, negate, &q->sum, &q->difference), fe_select(&h, negate, &q->difference, &q->sum);
  fe_sub(&a, &p->y, &p->x), fe_add(&b, &p->y, &p->x);
  fe_mul(&c, &p->t, &q->product);
  fe_mul2(&a, &a, &e, &b, &b, &h);
  fe_sub(&e, &b, &a), fe_add(&h, &b, &a);
  fe_sub(&a, &p->z, &c), fe_add(&b, &p->z, &c);
  fe_select(&f, negate, &b, &a), fe_select(&g, negate, &a, &b);
  complete(p, &e, &f, &g, &h);
}

/* e = 2xy, g = y^2 - x^2, f = 2z^2 - g and h = x^2 + y^2. The paper's f and h are their negatives,
 * which gives the same point. */
static void edwards_double(edwards_point *p) {
  fe difference, e, f, g, h;
  fe_sub(&difference, &p->y, &p->x), fe_add(&g, &p->y, &p->x);
  fe_add(&e, &p->y, &p->y), fe_add(&f, &p->z, &p->z);
  fe_mul2(&e, &e, &p->x, &f, &f, &p->z);
  fe_mul2(&g, &g, &difference, &h, &difference, &difference);
  fe_sub(&f, &f, &g), fe_add(&h, &h, &e);
  complete(p, &e, &f, &g, &h);
}

/* Reads every entry, so that no address depends on the index. */
static void look_up(addend *out, const integer table[COMB_ENTRIES][3], uint32_t index) {
  enum { CHUNKS = 3 * sizeof(integer) / sizeof(chunk), AT_ONCE = CHUNKS < 8 ? CHUNKS : 8 };
  union {
    chunk chunks[CHUNKS];
    integer parts[3];
  } found;
  const chunk wanted = spread(index);
  for (size_t first = 0; first < CHUNKS; first += AT_ONCE) {
    chunk chosen[AT_ONCE] = {0};
    chunk place = {0};
    for (uint32_t i = 0; i < COMB_ENTRIES; i++, place += 1) {
      const chunk mask = equal_mask(place, wanted);
      const chunk *entry = (const chunk *)table[i] + first;
      UNROLL for (size_t c = 0; c < AT_ONCE; c++) chosen[c] |= mask & entry[c];
    }
    UNROLL for (size_t c = 0; c < AT_ONCE; c++) found.chunks[first + c] = chosen[c];
  }
  fe_from_integer(&out->sum, &found.parts[0]);
  fe_from_integer(&out->difference, &found.parts[1]);
  fe_from_integer(&out->product, &found.parts[2]);
}

/* Needs k < 2^255. */
static NEVER_INLINE void comb(fraction *out, const integer *k) {
  edwards_point p;
  fe_from_integer(&p.x, &COMB_START[0]), fe_from_integer(&p.y, &COMB_START[1]);
  fe_set(&p.z, 1), fe_mul(&p.t, &p.x, &p.y);

  for (unsigned offset = COMB_SPACING; offset-- > 0;) {
    for (unsigned c = 0; c < COMBS; c++) {
      uint32_t signs = 0;
      for (unsigned tooth = 0; tooth < COMB_TEETH; tooth++) {
        signs |= integer_bit(k, (c * COMB_TEETH + tooth) * COMB_SPACING + offset) << tooth;
      }
      /* The table has the sums whose last sign is -. */
      const uint32_t negate = bit_mask(signs >> (COMB_TEETH - 1));
      addend q;
      look_up(&q, COMB_TABLE[c], (signs ^ negate) & (COMB_ENTRIES - 1));
      edwards_add(&p, &q, negate);
    }
    if (offset > 0) edwards_double(&p);
  }

  /* u = (1 + y) / (1 - y), by RFC 7748, section 4.1. */
  fe_add(&out->x, &p.z, &p.y), fe_sub(&out->z, &p.z, &p.y);
}

#endif
