/* POLYVAL from byte shuffles, since WebAssembly has no carry-less multiplication. One shuffle looks
 * up the same byte of the key's multiple for 16 nibbles of a block. */
#include "kernels.h"

#include "../../native/ciphers/polyval.h"
#include "../../native/ciphers/simd/vector.h"

typedef uint64_t halves __attribute__((vector_size(16)));

/* tables[h][j][n] is byte j of n x^(4h) key. */
static void tabulate(vector tables[2][16], gf128 key) {
  memset(tables, 0, 2 * sizeof *tables);
  for (int bit = 0; bit < 8; bit++, key = polyval_times_x(key)) {
    const vector has_bit = (vector)((repeat_row(BYTE_ORDERS[0]) & (uint8_t)(1 << bit % 4)) != 0);
    uint8_t bytes[BLOCK_BYTES];
    put_gf128(bytes, LITTLE_ENDIAN_BLOCKS, key);
    for (int j = 0; j < 16; j++) tables[bit / 4][j] ^= has_bit & bytes[j];
  }
}

SPECIALISED gf128 dot(const vector tables[2][16], vector a) {
  const vector low = low_nibbles(a), high = high_nibbles(a);
  vector bottom = {0}, top = {0};
  UNROLLED for (int j = 0; j < 16; j++) {
    /* Byte i of this belongs at byte i + j of the product. */
    const vector terms = shuffle(tables[0][j], low) ^ shuffle(tables[1][j], high);
    bottom ^= shuffle(terms, repeat_row(SLIDING_BYTES + 16 - j));
    top ^= shuffle(terms, repeat_row(SLIDING_BYTES + 32 - j));
  }
  const halves b = (halves)bottom, t = (halves)top;
  return polyval_fold((uint64_t[4]){b[0], b[1], t[0], t[1]});
}

void polyval_wasm(gf128 *sum, const gf128 *key, block_order order, const uint8_t *blocks,
                  size_t count) {
  vector tables[2][16];
  tabulate(tables, *key);
  const vector byte_order = repeat_row(BYTE_ORDERS[order == BIG_ENDIAN_BLOCKS]);
  gf128 h = *sum;
  for (size_t i = 0; i < count; i++) {
    const vector block = shuffle(load_vector(blocks + i * BLOCK_BYTES), byte_order);
    h = dot(tables, block ^ (vector)(halves){h.low, h.high});
  }
  *sum = h;
}
