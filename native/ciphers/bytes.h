/* Words to bytes and back, at any alignment. */
#ifndef AIGIS_CIPHERS_BYTES_H
#define AIGIS_CIPHERS_BYTES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The ciphers need a little-endian processor."
#endif

/* For code that takes a function or a constant to be specialised on. */
#define SPECIALISED static inline __attribute__((always_inline))
/* For loops over an array that should live in registers. */
#define UNROLLED _Pragma("GCC unroll 16")

static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static inline uint32_t rotate_left(uint32_t word, int bits) {
  return word << bits | word >> (32 - bits);
}

static inline uint32_t get_le32(const uint8_t *bytes) {
  uint32_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

static inline uint64_t get_le64(const uint8_t *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

static inline uint32_t get_be32(const uint8_t *bytes) { return __builtin_bswap32(get_le32(bytes)); }
static inline uint64_t get_be64(const uint8_t *bytes) { return __builtin_bswap64(get_le64(bytes)); }

static inline void put_le32(uint8_t *bytes, uint32_t word) { memcpy(bytes, &word, sizeof word); }
static inline void put_le64(uint8_t *bytes, uint64_t word) { memcpy(bytes, &word, sizeof word); }
static inline void put_be32(uint8_t *bytes, uint32_t word) {
  put_le32(bytes, __builtin_bswap32(word));
}
static inline void put_be64(uint8_t *bytes, uint64_t word) {
  put_le64(bytes, __builtin_bswap64(word));
}

static inline void xor_bytes(uint8_t *restrict text, const uint8_t *restrict mask, size_t length) {
  size_t i = 0;
  for (; i + 8 <= length; i += 8) put_le64(text + i, get_le64(text + i) ^ get_le64(mask + i));
  for (; i < length; i++) text[i] ^= mask[i];
}

#endif
