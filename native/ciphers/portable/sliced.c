/* Any S-box as a circuit: a bit of the output is an OR over the inputs that set it. */
#include "sliced.h"

/* Swaps bit j of each byte of word i with bit i of that byte of word j. */
static void transpose_bits(uint64_t words[8]) {
  static const uint8_t MASKS[3] = {0x55, 0x33, 0x0f};
  UNROLLED for (int stage = 0; stage < 3; stage++) {
    const int step = 1 << stage;
    UNROLLED for (int i = 0; i < 8; i++) {
      if (i & step) continue;
      const uint64_t swap = (words[i] >> step ^ words[i + step]) & MASKS[stage] * EACH_BYTE;
      words[i] ^= swap << step;
      words[i + step] ^= swap;
    }
  }
}

/* equals[v] marks the nibbles that are v. */
static void decode(uint64_t equals[16], const uint64_t bits[4]) {
  UNROLLED for (int v = 0; v < 16; v++) {
    equals[v] = UINT64_MAX;
    UNROLLED for (int i = 0; i < 4; i++) equals[v] &= v >> i & 1 ? bits[i] : ~bits[i];
  }
}

/* any[set] is the OR of the marks in `set`. */
static void unions(uint64_t any[16], const uint64_t marks[4]) {
  any[0] = 0;
  UNROLLED for (int set = 1; set < 16; set++) {
    any[set] = any[set & (set - 1)] | marks[__builtin_ctz(set)];
  }
}

void substitute_sliced(const truth_table *sbox, uint64_t words[8]) {
  uint64_t low[16], high[16], any[4][16];
  transpose_bits(words);
  decode(low, words);
  decode(high, words + 4);
  for (int i = 0; i < 4; i++) unions(any[i], low + 4 * i);
  for (int bit = 0; bit < 8; bit++) {
    uint64_t output = 0;
    for (int v = 0; v < 16; v++) {
      const unsigned set = sbox->rows[bit][v];
      output |= high[v] & (any[0][set & 15] | any[1][set >> 4 & 15] | any[2][set >> 8 & 15] |
                           any[3][set >> 12]);
    }
    words[bit] = output;
  }
  transpose_bits(words);
}
