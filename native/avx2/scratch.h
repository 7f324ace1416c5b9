#include <immintrin.h>

#include "../common/unroll.h"
#include "../hash/kernels.h"

/* The deepest kernel is SM3, with 68 vectors of expanded message; Keccak has 50 of state. The
 * stores are volatile, since memset would be a slower string instruction. They are aligned by hand,
 * since an aligned array would leave a gap at the top of the frame. Vector registers go too,
 * because a signal or the dynamic linker may save them on the stack later. */
static void avx2_wipe_scratch(hash_suite suite) {
  enum { FOR_SM3 = 6144 / 32, FOR_SHAKE = 3072 / 32 };
  volatile __m128i scratch[2 * FOR_SM3 + 1], *last = &scratch[2 * FOR_SM3];
  volatile __m256i *aligned = (volatile __m256i *)(scratch + (uintptr_t)scratch / 16 % 2);
  for (size_t i = suite == SUITE_SM3 ? 0 : FOR_SM3 - FOR_SHAKE; i < FOR_SM3; i += 4) {
    UNROLL for (size_t n = 0; n < 4; n++) aligned[i + n] = _mm256_setzero_si256();
  }
  *last = _mm_setzero_si128();
  _mm256_zeroall();
}
