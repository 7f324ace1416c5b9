/* X25519 in plain C. */
#include "integer.h"

#ifdef CURVE_HAS_64_BITS
#include "fields/c64.h"
#else
#include "fields/c32.h"
#endif

#include "jobs.h"

void x25519_portable(const curve_job jobs[], size_t count) {
  run_jobs(one_by_one, jobs, count);
  wipe_below();
}
