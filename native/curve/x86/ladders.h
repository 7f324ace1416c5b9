/* Montgomery ladders that run side by side in vectors. */
#ifndef AIGIS_CURVE_LADDERS_H
#define AIGIS_CURVE_LADDERS_H

#include "../integer.h"

/* x / z = k u for each ladder, as `ladder` gives it. It wipes its own stack. */
typedef void ladders_function(integer x[], integer z[], const integer k[], const integer u[]);

/* With AVX2, and with AVX-512's IFMA. */
ladders_function four_ladders, two_ladders;

#endif
