/* What every curve is asked to do. */
#ifndef AIGIS_CURVE_H
#define AIGIS_CURVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The most jobs in one call. They share an inversion. */
#ifdef AIGIS_STREAMING
enum { CURVE_MAX_JOBS = 2 };
#else
enum { CURVE_MAX_JOBS = 32 };
#endif

/* Multiplies a point by a scalar of 32 bytes. With a null point, `out` gets the public point of
 * that scalar. Otherwise it gets the 32 bytes of the shared secret. */
typedef struct {
  uint8_t *out;
  const uint8_t *scalar, *point;
} curve_job;

#endif
