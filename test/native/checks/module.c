#include "harness.h"

const aigis_backend *tested = &aigis_simd128;
