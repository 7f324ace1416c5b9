#include "assembly.inc"

/* Zeroes 128 bytes at a time, from the deepest up. The stack pointer moves down first, so that no
 * interrupt writes among them meanwhile. It also clears the registers that a callee need not
 * restore, and the signs that sadd16 leaves in APSR. */
function wipe_stack
  mov r12, sp
  sub r3, r12, #128 /* the last block, which may overlap the one before */
  sub r0, r12, r0
  mov sp, r0
  movs r1, #0
  msr APSR_g, r1
1:
  .set offset, 0
  .rept 32
    str r1, [r0, #offset]
    .set offset, offset + 4
  .endr
  adds r0, #128
  cmp r0, r3
  bls 1b
  cmp r0, r12
  mov r0, r3
  bne 1b
  movs r0, #0
  movs r2, #0
  movs r3, #0
  mov sp, r12
  bx lr
end wipe_stack
