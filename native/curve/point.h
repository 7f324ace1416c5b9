/* What the ladder and the comb share. Include a field first. */
#ifndef AIGIS_CURVE_POINT_H
#define AIGIS_CURVE_POINT_H

#include "field.h"
#include "masks.h"

/* A point's u-coordinate as x / z. The point at infinity has z = 0. */
typedef struct {
  fe x, z;
} fraction;

static inline void fe_set(fe *out, uint32_t small) {
  fe_from_integer(out, &(const integer){{small}});
}

#endif
