/* What native/ciphers/simd/vector.h asks of a platform, in SIMD128. */
#include "../vec.h"

#define ROW_NUMBERS ((vector32){0})
#define TURN_WORDS(words, n)                                                                       \
  __builtin_shufflevector(words, words, n, (n + 1) % 4, (n + 2) % 4, (n + 3) % 4)

#define SETTLE(value) (void)(value)

SPECIALISED vector repeat_row(const void *bytes) { return (vector)wasm_v128_load(bytes); }

/* vec_shuffle steps around a miscompilation in V8. */
SPECIALISED vector shuffle(vector table, vector indexes) {
  return (vector)vec_shuffle((vec)table, (vec)indexes);
}

SPECIALISED vector min_bytes(vector a, vector b) {
  return (vector)wasm_u8x16_min((v128_t)a, (v128_t)b);
}

#define ZIP_8(a, b, h)                                                                             \
  wasm_i8x16_shuffle(a, b, 8 * h, 8 * h + 16, 8 * h + 1, 8 * h + 17, 8 * h + 2, 8 * h + 18,        \
                     8 * h + 3, 8 * h + 19, 8 * h + 4, 8 * h + 20, 8 * h + 5, 8 * h + 21,          \
                     8 * h + 6, 8 * h + 22, 8 * h + 7, 8 * h + 23)
#define ZIP_32(a, b, h) wasm_i32x4_shuffle(a, b, 2 * h, 2 * h + 4, 2 * h + 1, 2 * h + 5)
#define interleave_low(bits, a, b) ZIP_##bits((v128_t)(a), (v128_t)(b), 0)
#define interleave_high(bits, a, b) ZIP_##bits((v128_t)(a), (v128_t)(b), 1)

/* By whole bytes, one shuffle does the work of two shifts and an OR. */
SPECIALISED vector32 rotate_word(vector32 words, int bits) {
  if (bits % 8 == 0)
    return (vector32)shuffle((vector)words, repeat_row(ROTATE_BYTES[4 - bits / 8]));
  return words << bits | words >> (32 - bits);
}

SPECIALISED void gather_blocks(vector blocks[4], const vector32 rows[4]) {
  UNROLLED for (int i = 0; i < 4; i++) blocks[i] = (vector)rows[i];
}
