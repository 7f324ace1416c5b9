/* SM2 for x86-64, with MULX and ADX. */
#include <immintrin.h>

#include "../sm2/fields/adx.h"

#include "../sm2/jobs.h"

void sm2_adx(const curve_job jobs[], size_t count) {
  run_jobs(jobs, count);
  _mm256_zeroall(); /* a signal or the dynamic linker may save registers on the stack later */
  wipe_below();
}
