#include <immintrin.h>

#include "../secret.h"

/* The deepest kernel is SM3, with 68 vectors of expanded message. Vector registers go too, since
 * a signal or the dynamic linker may save them on the stack later. */
static void avx2_wipe_scratch(void) {
  uint8_t scratch[5120];
  wipe(scratch, sizeof scratch);
  _mm256_zeroall();
}
