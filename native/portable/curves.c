#include "../curve/sm2/sm2.h"
#include "../curve/x25519.h"

const curve curves_portable[CURVE_COUNT] = {
    [CURVE_X25519] = X25519_CURVE(x25519_portable),
    [CURVE_SM2] = SM2_CURVE(sm2_portable),
};
