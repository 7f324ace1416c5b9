/* What native/ciphers/simd/vector.h asks of a platform, in NEON. */
#include <arm_neon.h>

#define ROW_NUMBERS ((vector32){0})
#define TURN_WORDS(words, n) ((vector32)vextq_u32(words, words, n))

#define SETTLE(value) __asm__("" : "+w"(value))

SPECIALISED vector repeat_row(const void *bytes) { return vld1q_u8(bytes); }

SPECIALISED vector shuffle(vector table, vector indexes) { return vqtbl1q_u8(table, indexes); }

SPECIALISED vector min_bytes(vector a, vector b) { return vminq_u8(a, b); }

#define ZIP_8(half, a, b) vzip##half##q_u8((vector)(a), (vector)(b))
#define ZIP_32(half, a, b) vzip##half##q_u32((vector32)(a), (vector32)(b))
#define interleave_low(bits, a, b) ZIP_##bits(1, a, b)
#define interleave_high(bits, a, b) ZIP_##bits(2, a, b)

/* By whole bytes, one shuffle does the work of two shifts. */
SPECIALISED vector32 rotate_word(vector32 words, int bits) {
  if (bits == 16) return (vector32)vrev32q_u16((vector16)words);
  if (bits % 8 == 0)
    return (vector32)shuffle((vector)words, repeat_row(ROTATE_BYTES[4 - bits / 8]));
  return words << bits | words >> (32 - bits);
}

SPECIALISED void gather_blocks(vector blocks[4], const vector32 rows[4]) {
  UNROLLED for (int i = 0; i < 4; i++) blocks[i] = (vector)rows[i];
}
