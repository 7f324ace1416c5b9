/* What X25519 needs of the field modulo p = 2^255 - 19. Each file in fields/ defines the types `fe`
 * and `fe_mask`, includes this, and defines the rest.
 *
 * An element is either reduced or loose, and each field says what bounds those words stand for.
 * Sums and differences need reduced operands, and are loose. Products take either kind, and are
 * reduced. An output may be one of its own inputs. Nothing branches or indexes on an element or a
 * mask. */
#ifndef AIGIS_CURVE_FIELD_H
#define AIGIS_CURVE_FIELD_H

#include "../common/unroll.h"
#include "integer.h"

/* Needs a < 2^255; gives a reduced element. */
static void fe_from_integer(fe *out, const integer *a);
/* Needs a reduced element; gives some representative of it. */
static void fe_to_integer(integer *out, const fe *a);

static void fe_add(fe *out, const fe *a, const fe *b);
static void fe_sub(fe *out, const fe *a, const fe *b);
/* out = k a + b, which is loose. Needs 0 < k < 2^17 and a reduced b. */
static void fe_scale_add(fe *out, uint32_t k, const fe *a, const fe *b);

static void fe_mul(fe *out, const fe *a, const fe *b);
/* Two products, which a field with vectors computes side by side. The first output must not be an
 * input of the second. */
static void fe_mul2(fe *out, const fe *a, const fe *b, fe *out2, const fe *a2, const fe *b2);
static void fe_square2(fe *out, const fe *a, fe *out2, const fe *a2);

/* out = a if the mask is all ones, and b if it is zero. */
static void fe_select(fe *out, fe_mask mask, const fe *a, const fe *b);

#endif
