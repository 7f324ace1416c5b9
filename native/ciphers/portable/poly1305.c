#include "../poly1305.h"

void poly1305_portable(poly1305_number *sum, const poly1305_number *r, const uint8_t *blocks,
                       size_t count) {
  const poly1305_number factor = *r;
  poly1305_number h = *sum;
  for (size_t i = 0; i < count; i++)
    h = poly1305_step(h, factor, blocks + i * BLOCK_BYTES, BIT_128);
  *sum = h;
}
