/* Four ladders side by side in AVX2, which take about as long as two with MULX. */
#include "ladders.h"

#include "../fields/avx2.h"

#include "../../common/secret.h"
#include "../ladder_step.h"

static const integer ZEROS[4], ONES[4] = {{{1}}, {{1}}, {{1}}, {{1}}};

static inline int64_t swap_at(const integer *k, unsigned t) { return (int32_t)ladder_swap(k, t); }

static NEVER_INLINE void climb(integer x[4], integer z[4], const integer k[4], const integer u[4]) {
  fe x1;
  fraction p2, p3;
  fe_from_integer(&x1, u);
  fe_from_integer(&p2.x, ONES), fe_from_integer(&p2.z, ZEROS);
  p3.x = x1, p3.z = p2.x;
  for (unsigned t = 255; t-- > 0;) {
    const fe_mask swap =
        _mm256_setr_epi64x(swap_at(k, t), swap_at(k + 1, t), swap_at(k + 2, t), swap_at(k + 3, t));
    ladder_step(&p2, &p3, &x1, swap);
  }
  fe_to_integer(x, &p2.x), fe_to_integer(z, &p2.z);
}

/* More than `climb` takes with any compiler that is tested. */
static NEVER_INLINE void wipe_below(void) {
  uint8_t stack[8192];
  wipe(stack, sizeof stack);
}

void four_ladders(integer x[], integer z[], const integer k[], const integer u[]) {
  climb(x, z, k, u);
  wipe_below();
}
