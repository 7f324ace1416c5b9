/* Integers below 2^256: the form in which values enter and leave every field. */
#ifndef AIGIS_CURVE_INTEGER_H
#define AIGIS_CURVE_INTEGER_H

#include <stddef.h>
#include <stdint.h>

#include "../common/unroll.h"

#if defined(__SIZEOF_INT128__) && UINTPTR_MAX > UINT32_MAX && !defined(AIGIS_32_BIT_FIELD)
#define CURVE_HAS_64_BITS /* and products of 128 */
#endif

/* The least significant word is first. */
typedef struct {
  uint32_t words[8];
} integer;

/* The next four are for X25519, whose p is 2^255 - 19. */

/* 32 little-endian bytes. Decoding drops the top bit, as RFC 7748 does for points and scalars. */
void integer_decode(integer *out, const uint8_t bytes[32]);
void integer_encode(uint8_t bytes[32], const integer *a);

/* Gives the representative below p. */
void integer_reduce(integer *a);

/* Needs a < p; gives 1 / a below p, or 0 for 0. */
void integer_invert(integer *a);

static inline uint32_t integer_bit(const integer *a, unsigned index) {
  return a->words[index / 32] >> index % 32 & 1;
}

/* `width` <= 32 bits from a public position. Those past the end are zero. */
static inline uint32_t integer_bits(const integer *a, unsigned start, unsigned width) {
  const unsigned word = start / 32, shift = start % 32;
  uint32_t bits = a->words[word] >> shift;
  if (shift + width > 32 && word < 7) bits |= a->words[word + 1] << (32 - shift);
  return bits & UINT32_MAX >> (32 - width);
}

#endif
