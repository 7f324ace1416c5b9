/* A vector is two rows of 16 bytes in AVX2 and four in AVX-512. On any other platform it is one,
 * and the build puts that platform's vector128.h on the include path. Shuffles stay within a row.
 *
 * Arithmetic is C's own operators. Each platform's header adds:
 * - repeat_row(bytes): 16 bytes from memory, in every row.
 * - shuffle(table, indexes): table[index], or 0 from 128 up. No index may be from 16 to 127.
 * - min_bytes(a, b), and rotate_word(words, bits) to the left.
 * - interleave_low(bits, a, b) and interleave_high: the elements of one half of each, in turn.
 * - TURN_WORDS(words, n): word i of each row takes the value of word i + n, modulo 4.
 * - gather_blocks(blocks, rows): from a block in each row of four vectors, to memory order.
 * - ROW_NUMBERS: in each word, the number of its row.
 * - SETTLE(value): keeps the compiler from reordering a sum across this point. */
#ifndef AIGIS_CIPHERS_VECTOR_H
#define AIGIS_CIPHERS_VECTOR_H

#include "../generated/tables.h"
#include "../kernels.h"

#ifndef __x86_64__
enum { ROWS = 1 };
#elif defined(AIGIS_AVX512)
enum { ROWS = 4 };
#else
enum { ROWS = 2 };
#endif

typedef uint8_t vector __attribute__((vector_size(16 * ROWS)));
typedef int8_t signed_vector __attribute__((vector_size(16 * ROWS)));
typedef uint16_t vector16 __attribute__((vector_size(16 * ROWS)));
typedef uint32_t vector32 __attribute__((vector_size(16 * ROWS)));

#ifndef __x86_64__
#include <vector128.h>
#elif defined(AIGIS_AVX512)
#include "../x86/vector512.h"
#else
#include "../x86/vector.h"
#endif

SPECIALISED vector load_vector(const uint8_t *bytes) {
  vector value;
  memcpy(&value, bytes, sizeof value);
  return value;
}

SPECIALISED void store_vector(uint8_t *bytes, vector value) { memcpy(bytes, &value, sizeof value); }

SPECIALISED vector32 repeat_words(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  return (vector32)repeat_row((const uint32_t[4]){a, b, c, d});
}

SPECIALISED vector32 load_word(const uint32_t *word) { return (vector32){0} + *word; }

/* Word i of row r is ROWS i + r: with a block in each lane, the order that transposing gives. */
SPECIALISED vector32 lane_numbers(void) {
  return repeat_words(0, ROWS, 2 * ROWS, 3 * ROWS) + ROW_NUMBERS;
}

SPECIALISED void transpose_words(vector32 x[4]) {
  UNROLLED for (int stage = 0; stage < 2; stage++) {
    const vector32 a = x[0], b = x[1], c = x[2], d = x[3];
    x[0] = (vector32)interleave_low(32, a, c), x[1] = (vector32)interleave_high(32, a, c);
    x[2] = (vector32)interleave_low(32, b, d), x[3] = (vector32)interleave_high(32, b, d);
  }
}

/* From a 64-byte block in each lane, to memory order. */
SPECIALISED void lanes_to_blocks(vector blocks[16], vector32 x[16]) {
  UNROLLED for (int i = 0; i < 4; i++) transpose_words(x + 4 * i);
  UNROLLED for (int i = 0; i < 4; i++) {
    gather_blocks(blocks + 4 * i, (const vector32[4]){x[i], x[4 + i], x[8 + i], x[12 + i]});
  }
}

SPECIALISED void xor_into(uint8_t *out, const uint8_t *in, const vector *masks, size_t count) {
  UNROLLED for (size_t i = 0; i < count; i++) {
    store_vector(out + i * sizeof(vector), load_vector(in + i * sizeof(vector)) ^ masks[i]);
  }
}

/* XORs `text` with `count` vectors, or with their first `length` bytes if that is fewer. */
SPECIALISED void xor_vectors(uint8_t *text, size_t length, const vector *masks, size_t count) {
  if (length >= count * sizeof(vector)) {
    xor_into(text, text, masks, count);
  } else {
    /* A copy, so that the masks themselves can stay in registers. Needs count <= 16. */
    vector copy[16];
    UNROLLED for (size_t i = 0; i < count; i++) copy[i] = masks[i];
    xor_bytes(text, (const uint8_t *)copy, length);
  }
}

SPECIALISED vector lookup(const uint8_t table[16], vector indexes) {
  return shuffle(repeat_row(table), indexes);
}

SPECIALISED vector low_nibbles(vector x) { return x & 15; }
SPECIALISED vector high_nibbles(vector x) { return (vector)((vector16)x >> 4) & 15; }

/* Two indexes for each byte. */
typedef struct {
  vector first, second;
} nibble_pair;

SPECIALISED nibble_pair split_nibbles(vector x) {
  return (nibble_pair){low_nibbles(x), high_nibbles(x)};
}

/* Applies a map that is linear over GF(2) to each byte. */
SPECIALISED vector apply(const linear_map *map, vector x) {
#ifdef AIGIS_AVX512
  return (vector)_mm512_gf2p8affine_epi64_epi8((__m512i)x, _mm512_set1_epi64(map->matrix), 0);
#else
  return lookup(map->low, low_nibbles(x)) ^ lookup(map->high, high_nibbles(x));
#endif
}

#endif
