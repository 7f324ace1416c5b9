/* Stands in for native/common/ifma.h, by Intel's manual. One lane stands for all eight, since the
 * arithmetic never looks at another. */
#define AIGIS_IFMA_H

#include <stdint.h>

#include "../../../../native/common/unroll.h"

typedef uint64_t lanes;

static const uint64_t LOW_52 = (UINT64_C(1) << 52) - 1;

static unsigned __int128 whole_product(lanes a, lanes b) {
  return (unsigned __int128)(a & LOW_52) * (b & LOW_52);
}

static lanes plus_low(lanes sum, lanes a, lanes b) {
  return sum + (uint64_t)(whole_product(a, b) & LOW_52);
}
static lanes plus_high(lanes sum, lanes a, lanes b) {
  return sum + (uint64_t)(whole_product(a, b) >> 52);
}

static lanes in_every_lane(uint64_t value) { return value; }
static lanes choose(uint8_t which, lanes a, lanes b) { return which & 1 ? a : b; }
lanes reorder(lanes a, lanes order);
