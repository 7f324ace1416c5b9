/* The library's private memcpy and memset. With them it needs no C library, so its speed and stack
 * do not depend on one: newlib-nano's go byte by byte. Bytes may be copied onto themselves. */
#include <string.h>

#include "words.h"

void *memcpy(void *restrict to, const void *restrict from, size_t length) {
  uint8_t *out = to;
  const uint8_t *in = from;
  for (; length >= 16; length -= 16, out += 16, in += 16) {
    UNROLL for (size_t i = 0; i < 16; i += 4) store_word(out + i, load_word(in + i));
  }
  while (length--) *out++ = *in++;
  return to;
}

void *memset(void *to, int byte, size_t length) {
  uint8_t *out = to;
  const uint32_t word = (uint8_t)byte * 0x01010101u;
  for (; length >= 16; length -= 16, out += 16) {
    UNROLL for (size_t i = 0; i < 16; i += 4) store_word(out + i, word);
  }
  while (length--) *out++ = (uint8_t)byte;
  return to;
}
