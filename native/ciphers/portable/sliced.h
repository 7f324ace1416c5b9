/* Bytes worked on eight to a word, with no table indexed by any of them. */
#ifndef AIGIS_CIPHERS_SLICED_H
#define AIGIS_CIPHERS_SLICED_H

#include "../generated/tables.h"
#include "../kernels.h"

#define EACH_BYTE UINT64_C(0x0101010101010101)

/* Multiplies each byte by x, where x^8 = `reduction`. */
static inline uint64_t double_bytes(uint64_t bytes, uint8_t reduction) {
  const uint64_t tops = bytes & 0x80 * EACH_BYTE;
  return (bytes ^ tops) << 1 ^ (tops >> 7) * reduction;
}

/* Applies an S-box to 64 bytes. */
void substitute_sliced(const truth_table *sbox, uint64_t words[8]);

#endif
