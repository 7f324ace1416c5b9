/* What every assembly file starts with. */
.syntax unified
.thumb
.file __BASE_FILE__ /* or the linker would record the name of a temporary file */

/* Each function and table has its own section, so that the linker can drop it. */
.macro function name
  .section .text.\name, "ax", %progbits
  .balign 4
  .global \name
  .type \name, %function
\name:
.endm

.macro end name
  .size \name, . - \name
.endm

.macro table name
  .section .rodata.\name, "a", %progbits
  .balign 4
  .global \name
\name:
.endm

.macro constant register, value
  movw \register, #:lower16:\value
  movt \register, #:upper16:\value
.endm
