/* Clearing the vector registers, where round keys and keystream stay after a kernel returns. */
#include "../../common/avx512.h"
#include "../kernels.h"

void clear_registers_avx2(void) { _mm256_zeroall(); }

void clear_registers_avx512(void) {
  __asm__ volatile(".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
                   "kxorw %k\\n, %k\\n, %k\\n\n"
                   ".endr");
  clear_upper_registers();
  clear_registers_avx2();
}
