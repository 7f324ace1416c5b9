/* Little-endian bit strings of values up to 16 bits wide. */
#ifndef AIGIS_PORTABLE_BITS_H
#define AIGIS_PORTABLE_BITS_H

#include <stdint.h>

typedef struct {
  const uint8_t *next;
  uint32_t window;
  unsigned held;
} bit_reader;

typedef struct {
  uint8_t *next;
  uint32_t window;
  unsigned held;
} bit_writer;

static inline uint32_t read_bits(bit_reader *reader, unsigned width) {
  for (; reader->held < width; reader->held += 8) {
    reader->window |= (uint32_t)*reader->next++ << reader->held;
  }
  const uint32_t value = reader->window & ((1u << width) - 1);
  reader->window >>= width;
  reader->held -= width;
  return value;
}

/* Writes the low `width` bits of `value`. */
static inline void write_bits(bit_writer *writer, uint32_t value, unsigned width) {
  writer->window |= (value & ((1u << width) - 1)) << writer->held;
  for (writer->held += width; writer->held >= 8; writer->held -= 8) {
    *writer->next++ = (uint8_t)writer->window;
    writer->window >>= 8;
  }
}

#endif
