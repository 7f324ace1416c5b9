/* SM4's key schedule (GB/T 32907, section 7.3). */
#ifndef AIGIS_CIPHERS_SM4_H
#define AIGIS_CIPHERS_SM4_H

#include "kernels.h"

/* What the S-box adds last. */
#define SM4_SBOX_CONSTANT 0xd3

static inline void expand_sm4_key(word_kernel *sub_word, block_key *key, const uint8_t bytes[16]) {
  static const uint32_t FK[4] = {0xa3b1bac6, 0x56aa3350, 0x677d9197, 0xb27022dc};
  uint32_t k[4];
  for (int i = 0; i < 4; i++) k[i] = get_be32(bytes + 4 * i) ^ FK[i];
  /* The bytes of the constants CK are the multiples of 7, modulo 256. */
  uint8_t multiple = 0;
  for (int round = 0; round < SM4_ROUNDS; round++) {
    uint32_t ck = 0;
    for (int i = 0; i < 4; i++, multiple += 7) ck = ck << 8 | multiple;
    const uint32_t b = sub_word(ck ^ k[1] ^ k[2] ^ k[3]);
    key->sm4[round] = k[0] ^ b ^ rotate_left(b, 13) ^ rotate_left(b, 23);
    k[0] = k[1], k[1] = k[2], k[2] = k[3], k[3] = key->sm4[round];
  }
}

#endif
