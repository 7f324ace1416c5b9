/* X25519 (RFC 7748). It is written once, in jobs.h, and compiled over each field in fields/. */
#ifndef AIGIS_X25519_H
#define AIGIS_X25519_H

#include "curve.h"

/* Every input is read before any output is written. Each wipes the stack that it used, except
 * x25519_m4, whose callers do. */
curve_function x25519_portable, x25519_adx, x25519_ifma, x25519_simd128, x25519_m4;

/* False for a point of low order, with which every scalar gives zero. */
bool x25519_is_point(const uint8_t point[32]);

#define X25519_CURVE(multiply) {32, x25519_is_point, NULL, multiply}

#endif
