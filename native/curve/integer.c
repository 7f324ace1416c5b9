#include "integer.h"

#include "../common/secret.h"

enum { BELOW_TOP_BIT = 0x7fffffff };

void integer_decode(integer *out, const uint8_t bytes[32]) {
  for (size_t i = 0; i < 8; i++, bytes += 4) {
    out->words[i] = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
  }
  out->words[7] &= BELOW_TOP_BIT;
}

void integer_encode(uint8_t bytes[32], const integer *a) {
  for (size_t i = 0; i < 32; i++) bytes[i] = (uint8_t)(a->words[i / 4] >> 8 * (i % 4));
}

/* Adds modulo 2^256, and returns how many times 2^255 goes into the whole sum. */
static uint32_t add_small(integer *a, uint32_t small) {
  uint64_t sum = small;
  for (size_t i = 0; i < 8; i++) {
    sum += a->words[i];
    a->words[i] = (uint32_t)sum, sum >>= 32;
  }
  return opaque((uint32_t)sum << 1 | a->words[7] >> 31);
}

/* a - n p = a + 19 n - n 2^255, where n = floor(a / p) is 0, 1 or 2. */
void integer_reduce(integer *a) {
  integer trial = *a;
  const uint32_t at_most = opaque(a->words[7] >> 31) + 1; /* n is this, or one less */
  const uint32_t n = add_small(&trial, 19 * at_most);
  add_small(a, 19 * n);
  a->words[7] &= BELOW_TOP_BIT;
}
