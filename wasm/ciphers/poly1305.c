#include "kernels.h"
#include "poly1305_words.h"

void poly1305_wasm(poly1305_number *sum, const poly1305_number *r, const uint8_t *blocks,
                   size_t count) {
  poly1305_words words = to_words(sum, r);
  for (size_t i = 0; i < count; i++) absorb_block(&words, blocks + i * BLOCK_BYTES);
  *sum = from_words(&words);
}
