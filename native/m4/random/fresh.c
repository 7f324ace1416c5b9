#include "fresh.h"

#include "../../common/secret.h"
#include "shake.h"

bool has_blank_piece(const uint8_t *bytes, size_t length) {
  uint32_t all_mixed = ~0u;
  for (size_t piece = 0; piece < length; piece += PIECE_BYTES) {
    uint8_t ones = 0, zeros = 0;
    for (size_t i = piece; i < piece + PIECE_BYTES; i++) ones |= bytes[i], zeros |= ~bytes[i];
    all_mixed &= nonzero_mask(ones) & nonzero_mask(zeros);
  }
  return !all_mixed;
}

bool is_fresh(uint64_t *last, const uint8_t *draw, size_t length) {
  if (has_blank_piece(draw, length)) return false;
  const uint64_t before = *last;
  hash_stream stream;
  shake_open(&stream, FOR_LAST_DRAW, draw, NULL, 0);
  sponge_read(&stream, (uint8_t *)last, sizeof *last);
  return bytes_differ((const uint8_t *)&before, (const uint8_t *)last, sizeof before);
}
