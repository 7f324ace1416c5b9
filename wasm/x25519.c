/* X25519 in WebAssembly. */
#include "../native/curve/fields/simd128.h"

#include "../native/curve/jobs.h"

void x25519_simd128(const curve_job jobs[], size_t count) {
  run_jobs(one_by_one, jobs, count);
  wipe_below();
}
