/* The backend for any Arm64 CPU. */
#include "generated/keccak_plain.h"
#include "keccak.h"
#include "kernels.h"

const aigis_backend aigis_neon = {NEON_KERNELS, .hash.keccak_lanes = 3,
                                  .hash.keccak = keccak_lanes};
