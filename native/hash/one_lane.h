/* Keccak and SM3 on one state in ordinary registers. A vector backend includes this too, to run
 * serial chains with its own instruction set. */
#include <string.h>

#include "kernels.h"

typedef uint64_t keccak_word;
typedef uint32_t sm3_word;

static inline uint64_t keccak_rotate(uint64_t x, unsigned n) { return x << n | x >> (64 - n); }
static inline uint32_t sm3_rotate(uint32_t x, unsigned n) { return x << n | x >> (32 - n); }

#include "keccak_rounds.h"
#include "sm3_rounds.h"

static inline uint32_t load_be32(const uint8_t *in) {
  return (uint32_t)in[0] << 24 | (uint32_t)in[1] << 16 | (uint32_t)in[2] << 8 | in[3];
}

static inline void sm3_one_lane(const sm3_lane *lane) {
  uint32_t chain[8], w[68];
  for (size_t i = 0; i < 8; i++) chain[i] = load_be32(lane->chain + 4 * i);
  for (size_t i = 0; i < 16; i++) w[i] = load_be32(lane->block + 4 * i);
  sm3_compress(chain, w);
  for (size_t i = 0; i < 8; i++) chain[i] = __builtin_bswap32(chain[i]);
  memcpy(lane->out, chain, sizeof chain);
}
