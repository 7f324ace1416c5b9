/* SM4 with its inversion done by GFNI. */
#define AIGIS_AVX512
#include "../simd/vector.h"

#define BASIS SM4_BY_AES
#define MAP_INVERSE(map, x)                                                                        \
  ((vector)_mm512_gf2p8affineinv_epi64_epi8((__m512i)(x), _mm512_set1_epi64(SM4_BY_GFNI.map), 0))
#include "../simd/sm4.h"

void sm4_ctr_gfni(const block_key *key, const uint8_t counter[BLOCK_BYTES], counter_layout layout,
                  uint8_t *text, size_t length) {
  (void)layout;
  sm4_ctr(key, counter, text, length);
}
