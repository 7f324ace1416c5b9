#include "curve/sm2/sm2.h"
#include "curve/x25519.h"
#include "harness.h"

const aigis_backend *tested = &aigis_simd128;
const curve *tested_curves =
    (const curve[CURVE_COUNT]){X25519_CURVE(x25519_simd128), SM2_CURVE(sm2_portable)};
