#include "assembly.inc"

/* Pushes zeros, so that it never writes below the stack pointer, where an interrupt could. It also
 * clears the registers that a callee need not restore, and the signs that sadd16 leaves in APSR. */
function wipe_stack
  mov r12, sp
  movs r1, #0
  movs r2, #0
  movs r3, #0
  msr APSR_g, r1
1:
  .rept 4
    push {r1-r3}
  .endr
  subs r0, #48
  cmp r0, #48
  bgt 1b
2:
  push {r1}
  subs r0, #4
  bgt 2b
  mov sp, r12
  bx lr
end wipe_stack
