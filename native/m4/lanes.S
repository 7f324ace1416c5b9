/* Between bytes and Keccak's lanes, which are bit-interleaved and rotated. */
#include "assembly.inc"

lanes     .req r0
bytes     .req r1
rotations .req r2 /* on entry, the first lane */
count     .req r3
even      .req r4
odd       .req r5
low       .req r6
high      .req r7
t         .req r12
t2        .req lr

/* Exchanges the `mask` bits of the odd word with the bits of the even word `shift` higher. That
 * swaps two bits of a bit's index. Five swaps rotate the index, which parts even bits from odd. */
.macro exchange shift, mask
  eor t, odd, even, lsr #\shift
  and t, #\mask
  eors odd, t
  eor even, even, t, lsl #\shift
.endm

.macro exchange_halves to_a, to_b, a, b
  pkhbt \to_a, \a, \b, lsl #16
  pkhtb \to_b, \b, \a, asr #16
.endm

.macro enter table
  push {r4-r7, lr}
  add lanes, lanes, rotations, lsl #3
  constant t, \table
  add rotations, t, rotations, lsl #1
.endm

.macro repeat_for_each_lane label
  subs count, #1
  bne \label
  pop {r4-r7, pc}
.endm

function absorb_lanes
  enter keccak_rotations_in
1:
  ldr high, [bytes, #4]
  ldr low, [bytes], #8
  exchange_halves even, odd, low, high
  exchange 8, 0x00ff00ff
  exchange 4, 0x0f0f0f0f
  exchange 2, 0x33333333
  exchange 1, 0x55555555
  ldrb t2, [rotations, #1]
  ldrb t, [rotations], #2
  ldr high, [lanes, #4]
  ldr low, [lanes]
  ror even, t
  ror odd, t2
  eors even, low
  eors odd, high
  str odd, [lanes, #4]
  str even, [lanes], #8
  repeat_for_each_lane 1b
end absorb_lanes

function squeeze_lanes
  enter keccak_rotations_out
1:
  ldr odd, [lanes, #4]
  ldr even, [lanes], #8
  ldrb high, [rotations, #1]
  ldrb low, [rotations], #2
  rors even, low
  rors odd, high
  exchange 1, 0x55555555
  exchange 2, 0x33333333
  exchange 4, 0x0f0f0f0f
  exchange 8, 0x00ff00ff
  exchange_halves low, high, even, odd
  str high, [bytes, #4]
  str low, [bytes], #8
  repeat_for_each_lane 1b
end squeeze_lanes
