/* What SM2 needs of the field modulo p = 2^256 - 2^224 - 2^96 + 2^64 - 1. Each file in fields/
 * defines the type `fe`, includes this and its own table of constants, and defines the rest.
 *
 * An element a is held as a R modulo p, in Montgomery's form, for a power of two R that the field
 * chooses. A field may leave carries for later, so each element has a weight: 1 for a product, a
 * constant or an integer; w + v for a sum or difference of weights w and v; and 1 + w / 2 for a
 * half. No weight may pass MAX_WEIGHT. An output may be one of its own inputs. Nothing branches or
 * indexes on an element. */
#ifndef AIGIS_SM2_FIELD_H
#define AIGIS_SM2_FIELD_H

#include "../../common/unroll.h"
#include "../integer.h"

enum { MAX_WEIGHT = 8 };

typedef struct {
  fe x, y;
} affine_point;

/* These two only repack, and neither multiply nor divide by R. The first needs a < p. The second
 * needs a product by the integer 1, and gives at most p. */
static void fe_from_integer(fe *out, const integer *a);
static void fe_to_integer(integer *out, const fe *a);

static void fe_add(fe *out, const fe *a, const fe *b);
static void fe_sub(fe *out, const fe *a, const fe *b);
static void fe_half(fe *out, const fe *a);
/* a = -a if the mask is all ones, and stays if it is zero. Needs a to be nonzero. */
static void fe_negate_if(fe *a, uint32_t mask);

/* a b / R and a a / R */
static void fe_mul(fe *out, const fe *a, const fe *b);
static void fe_square(fe *out, const fe *a);

#endif
