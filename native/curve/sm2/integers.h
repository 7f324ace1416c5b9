/* SM2's coordinates and scalars, as integers below 2^256. */
#ifndef AIGIS_SM2_INTEGERS_H
#define AIGIS_SM2_INTEGERS_H

#include "../masks.h"
#include "generated/moduli.h"

static inline void read_integer(integer *out, const uint8_t bytes[32]) {
  for (size_t i = 8; i-- > 0; bytes += 4) {
    out->words[i] = (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
  }
}

static inline void write_integer(uint8_t bytes[32], const integer *a) {
  for (size_t i = 0; i < 32; i++) bytes[31 - i] = (uint8_t)(a->words[i / 4] >> 8 * (i % 4));
}

/* out = a - b modulo 2^256. Returns all ones if a < b, and otherwise zero. */
static inline uint32_t subtract(integer *out, const integer *a, const integer *b) {
  uint32_t borrow = 0;
  for (size_t i = 0; i < 8; i++) {
    const uint64_t difference = (uint64_t)a->words[i] - b->words[i] - borrow;
    out->words[i] = (uint32_t)difference, borrow = opaque((uint32_t)(difference >> 32)) & 1;
  }
  return bit_mask(borrow);
}

/* Copies `from` over `to` if the mask is all ones. */
static inline void replace_if(uint32_t mask, integer *to, const integer *from) {
  for (size_t i = 0; i < 8; i++) to->words[i] ^= mask & (to->words[i] ^ from->words[i]);
}

/* Needs modulus > 2^255, as p and n are. */
static inline void reduce_modulo(integer *a, const integer *modulus) {
  integer less;
  replace_if(~subtract(&less, a, modulus), a, &less);
}

#endif
