/* SM4 from byte shuffles alone. */
#include "tower.h"

#define BASIS SM4_BY_TOWER
#define invert invert_in_tower
#include "sm4.h"

uint32_t sm4_sub_word_simd(uint32_t word) { return sm4_sub_word(word); }

void sm4_ctr_simd(const block_key *key, const uint8_t counter[BLOCK_BYTES], counter_layout layout,
                  uint8_t *text, size_t length) {
  (void)layout;
  sm4_ctr(key, counter, text, length);
}
