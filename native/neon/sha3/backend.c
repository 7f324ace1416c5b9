/* The backend for a CPU with the SHA3 instructions. */
#include "../kernels.h"

#if defined(__APPLE__) || defined(AIGIS_APPLE_CORES)
/* Apple's cores run those instructions on every vector pipe, and a rotated operand costs them an
 * extra step. So even one state goes into vectors, where it takes both lanes. */
#include "../generated/keccak_sha3.h"

enum { LANES = 2 };

static void keccak_lanes(uint64_t *const states[], unsigned count) {
  keccak_x2((uint64_t *const[]){states[0], states[count - 1]});
}
#else
#include "../generated/keccak_mixed.h"
#include "../keccak.h"

enum { LANES = 3 };
#endif

const aigis_backend aigis_neonsha3 = {NEON_KERNELS, .hash.keccak_lanes = LANES,
                                      .hash.keccak = keccak_lanes};
