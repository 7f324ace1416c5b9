/* Clearing the vector registers, where round keys and keystream stay after a kernel returns. */
#include "../kernels.h"

#include <immintrin.h>

void clear_registers_avx2(void) { _mm256_zeroall(); }

/* Every ABI lets a call change the registers that AVX-512 adds, so there are no clobbers to
 * declare. */
void clear_registers_avx512(void) {
  __asm__ volatile(".irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
                   "vpxord %zmm\\n, %zmm\\n, %zmm\\n\n"
                   ".endr\n"
                   ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
                   "kxorw %k\\n, %k\\n, %k\\n\n"
                   ".endr");
  clear_registers_avx2();
}
