/* Words at any address. The Cortex-M4 is little-endian, and loads and stores them in one go. */
#ifndef AIGIS_M4_WORDS_H
#define AIGIS_M4_WORDS_H

#include <stdint.h>

#include "../common/unroll.h"

typedef uint32_t __attribute__((aligned(1), may_alias)) any_word;
typedef uint16_t __attribute__((aligned(1), may_alias)) any_halfword;

static inline uint32_t load_word(const void *from) { return *(const any_word *)from; }
static inline void store_word(void *to, uint32_t word) { *(any_word *)to = word; }

static inline uint32_t low_bits(uint32_t word, unsigned count) {
  return word & ((1u << count) - 1);
}

/* The high halves of two words. gcc 12 does not find this instruction. */
static inline uint32_t high_halves(uint32_t low, uint32_t high) {
  __asm__("pkhtb %0, %1, %2, asr #16" : "=r"(high) : "r"(high), "r"(low));
  return high;
}

#endif
