/* What the AVX-512 kernels share. */
#ifndef AIGIS_AVX512_H
#define AIGIS_AVX512_H

#include <immintrin.h>

/* vzeroall leaves registers 16 to 31 as they are. Every ABI lets a call change them, so there are
 * no clobbers to declare. Call this last, or from a function that holds nothing in them. */
static inline void clear_upper_registers(void) {
  __asm__ volatile(".irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n\t"
                   "vpxord %xmm\\n, %xmm\\n, %xmm\\n\n\t"
                   ".endr");
}

#endif
