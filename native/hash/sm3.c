/* SM3 (GB/T 32905) as a plain hash. The KDF of kdf.c runs the same rounds in vector lanes. */
#include "../ciphers/bytes.h"
#include "digest.h"

typedef uint32_t sm3_word;

static inline uint32_t sm3_rotate(uint32_t x, unsigned n) { return rotate_left(x, (int)n); }

#include "sm3_rounds.h"

static void compress(uint32_t chain[8], const uint8_t block[DIGEST_BLOCK_BYTES]) {
  uint32_t w[68];
  for (size_t i = 0; i < 16; i++) w[i] = get_be32(block + 4 * i);
  sm3_compress(chain, w);
}

const digest_function SM3 = {
    {0x7380166f, 0x4914b2b9, 0x172442d7, 0xda8a0600, 0xa96f30bc, 0x163138aa, 0xe38dee4d,
     0xb0fb0e4e},
    compress,
};
