/* The same rounds as simd/kuznyechik.c, twice as wide. With GFNI, `apply` is one instruction. */
#define AIGIS_AVX512
#include "../simd/kuznyechik.h"

void kuznyechik_avx512(const uint8_t *keys, size_t rounds, uint8_t *blocks, size_t count) {
  kuznyechik_sliced(keys, rounds, blocks, count);
}
