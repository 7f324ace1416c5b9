/* X25519 for the Cortex-M4. The library's public functions wipe the stack, so this does not. */
#include "../fields/words32.h"

void umaal_multiply(fe *out, const fe *a, const fe *b);
void umaal_square(fe *out, const fe *a);

static inline void fe_mul(fe *out, const fe *a, const fe *b) { umaal_multiply(out, a, b); }

static inline void fe_square(fe *out, const fe *a) { umaal_square(out, a); }

#include "../fields/in_turn.h"
#include "../jobs.h"

void x25519_m4(const curve_job jobs[], size_t count) { run_jobs(one_by_one, jobs, count); }
