#include "fresh.h"

#include "shake.h"

bool is_fresh(uint64_t *last, const uint8_t *draw, size_t length) {
  if (has_blank_piece(draw, length)) return false;
  const uint64_t before = *last;
  hash_stream stream;
  shake_open(&stream, FOR_LAST_DRAW, draw, NULL, 0);
  sponge_read(&stream, (uint8_t *)last, sizeof *last);
  return bytes_differ((const uint8_t *)&before, (const uint8_t *)last, sizeof before);
}
