/* X25519 (RFC 7748). It is written once, in jobs.h, and compiled over each field in fields/. */
#ifndef AIGIS_X25519_H
#define AIGIS_X25519_H

#include "curve.h"

/* Does up to CURVE_MAX_JOBS jobs with one inversion. Every input is read before any output is
 * written. Bit i of the value returned is set if result i is zero. */
typedef uint32_t x25519_function(const curve_job jobs[], size_t count);

/* x25519_adx needs AVX2, BMI2 and ADX. Each wipes the stack that it used, except x25519_m4, whose
 * callers do. */
x25519_function x25519_portable, x25519_adx, x25519_simd128, x25519_m4;

/* Whether every scalar gives zero with this point, which must be public. */
bool x25519_is_low_order(const uint8_t point[32]);

#endif
