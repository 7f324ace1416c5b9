/* Diffie-Hellman on the curve of GB/T 32918.5, as RFC 8998 uses it. It is written once, in jobs.h,
 * and compiled over each field in fields/. */
#ifndef AIGIS_SM2_H
#define AIGIS_SM2_H

#include "../curve.h"

/* A point is 0x04, x and y. Every integer is big-endian. */
enum { SM2_POINT_BYTES = 65 };

/* Does from 1 to CURVE_MAX_JOBS jobs. A scalar is taken modulo the group's order n, and 0 counts as
 * 1. A job's point must have passed `sm2_is_point`, and its secret is the product's x. Every input
 * is read before any output is written.
 *
 * WebAssembly runs sm2_portable. sm2_adx needs AVX2, BMI2 and ADX. Each wipes the stack that it
 * used. */
curve_function sm2_portable, sm2_adx;

/* Whether these bytes, which must be public, are a point of the curve. */
bool sm2_is_point(const uint8_t point[SM2_POINT_BYTES]);

/* Whether a scalar is not 0 modulo n. Nothing else about it becomes public. */
bool sm2_is_scalar(const uint8_t scalar[32]);

#define SM2_CURVE(multiply) {SM2_POINT_BYTES, sm2_is_point, sm2_is_scalar, multiply}

#endif
