#include "kuznyechik.h"

void kuznyechik_simd(const uint8_t *keys, size_t rounds, uint8_t *blocks, size_t count) {
  kuznyechik_sliced(keys, rounds, blocks, count);
}
