/* X25519 in WebAssembly. */
#include "../native/curve/fields/simd128.h"

#include "../native/curve/jobs.h"

uint32_t x25519_simd128(const curve_job jobs[], size_t count) {
  const uint32_t zeros = run_jobs(one_by_one, jobs, count);
  wipe_below();
  return zeros;
}
