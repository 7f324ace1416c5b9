/* X25519 in plain C. */
#include <stdint.h>

#if defined(__SIZEOF_INT128__) && UINTPTR_MAX > UINT32_MAX && !defined(AIGIS_32_BIT_FIELD)
#include "fields/c64.h"
#else
#include "fields/c32.h"
#endif

#include "jobs.h"

void x25519_portable(const curve_job jobs[], size_t count) {
  run_jobs(one_by_one, jobs, count);
  wipe_below();
}
