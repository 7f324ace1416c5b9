/* Plantard reduction, for signed values.
 *
 * Let m = p / q modulo 2^32, signed. Then r = (m q - p) / 2^32 is congruent to -p / 2^32, and
 * |r| <= (q - 1) / 2. It is also the top half of ((m >> 16) + 4) q, provided that
 * -3q 2^16 <= p < 2^32 - 4q 2^16: about -25q^2 to 38q^2. Bounds below write q/2 for (q - 1) / 2.
 *
 * A register holds two coefficients. A constant w is stored as (-2^32 w mod q) / q modulo 2^32, so
 * that one multiplication gives m, and r is congruent to the plain product. */
#include "assembly.inc"
#include "generated/constants.inc"

t       .req r12
modulus .req r11
bias    .req lr

.macro load_modulus
  movw modulus, #MODULUS
  movw bias, #4 * MODULUS
.endm

/* Given m >> 16 in the bottom halves of `low` and `high`, packs both results into `out`. */
.macro finish out, low, high
  smlabb \low, \low, modulus, bias
  smlabb \high, \high, modulus, bias
  pkhtb \out, \high, \low, asr #16
.endm

/* a *= w. Takes any a; gives |a| <= q/2. */
.macro scale a, w
  smulwb t, \w, \a
  smulwt \a, \w, \a
  finish \a, t, \a
.endm
