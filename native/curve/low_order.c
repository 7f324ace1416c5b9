#include "x25519.h"

#include "generated/low_order.h"

/* No other point gives zero: a clamped scalar is too small to be a multiple of the large prime in
 * the order of the curve, or of its twist. */
bool x25519_is_point(const uint8_t point[32]) {
  integer u;
  integer_decode(&u, point);
  integer_reduce(&u);
  bool found = false;
  for (size_t i = 0; i < sizeof LOW_ORDER / sizeof LOW_ORDER[0]; i++) {
    uint32_t difference = 0;
    for (size_t w = 0; w < 8; w++) difference |= u.words[w] ^ LOW_ORDER[i].words[w];
    found |= difference == 0;
  }
  return !found;
}
