/* One X25519. The library keeps the function to itself, so it comes by address. */
#include "../native/curve/x25519.h"

void one_x25519(curve_function *x25519, uint8_t *out, const uint8_t *scalar, const uint8_t *point) {
  x25519(&(curve_job){out, scalar, point}, 1);
}
