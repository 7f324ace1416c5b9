/* Usage: exchange BACKEND. Traces each step of an exchange, for Aigis-enc-768 and for the hybrid.
 */
#include <string.h>

#include "arena/arena_layout.h"
#include "arm64/mark.h"

extern const aigis_backend aigis_neon, aigis_neonsha3;

static arena_layout arena;

int main(int argc, char **argv) {
  const aigis_backend *backend = strcmp(argv[argc - 1], "neon") ? &aigis_neonsha3 : &aigis_neon;
  unsigned failed = 0;
  const unsigned ids[] = {hybrid_with_id(AIGIS768_X25519)->lattice, AIGIS768_X25519};
  for (size_t i = 0; i < 2; i++) {
    for (unsigned step = OP_KEYGEN; step <= OP_DECAPSULATE; step++) {
      TRACED(failed |= arena_dispatch(backend, curves_portable, &arena, step, ids[i], 1));
    }
  }
  return failed != 0;
}
