#include "../sm2/sm2.h"
#include "../x25519.h"

const curve curves_adx[CURVE_COUNT] = {
    [CURVE_X25519] = X25519_CURVE(x25519_adx),
    [CURVE_SM2] = SM2_CURVE(sm2_adx),
};

const curve curves_ifma[CURVE_COUNT] = {
    [CURVE_X25519] = X25519_CURVE(x25519_ifma),
    [CURVE_SM2] = SM2_CURVE(sm2_adx),
};
