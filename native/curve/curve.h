/* What every curve is asked to do. */
#ifndef AIGIS_CURVE_H
#define AIGIS_CURVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SCALAR_BYTES = 32, CURVE_SECRET_BYTES = 32 };

/* The jobs of one call share an inversion. The Cortex-M4 has no SM2. */
#ifdef AIGIS_STREAMING
enum { CURVE_MAX_JOBS = 2, CURVE_MAX_POINT_BYTES = 32 };
#else
enum { CURVE_MAX_JOBS = 32, CURVE_MAX_POINT_BYTES = 65 };
#endif

/* Multiplies a point by a scalar. With a null point, `out` gets the public point of
 * that scalar. Otherwise it gets the shared secret. */
typedef struct {
  uint8_t *out;
  const uint8_t *scalar, *point;
} curve_job;

/* Does up to CURVE_MAX_JOBS jobs. */
typedef void curve_function(const curve_job jobs[], size_t count);

/* A curve, over one of its fields. */
typedef struct {
  size_t point_bytes;
  /* Whether a peer's point, which is public, may be multiplied. */
  bool (*is_point)(const uint8_t *point);
  /* Whether a scalar may be used, which is all that this reveals of it. Null if any may. */
  bool (*is_scalar)(const uint8_t *scalar);
  curve_function *multiply;
} curve;

typedef enum { CURVE_X25519, CURVE_SM2, CURVE_COUNT } curve_id;

/* Every curve, in plain C, with x86's AVX2, BMI2 and ADX, and with AVX-512's IFMA too. */
extern const curve curves_portable[CURVE_COUNT], curves_adx[CURVE_COUNT], curves_ifma[CURVE_COUNT];

#endif
