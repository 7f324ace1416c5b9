/* SHA-3 and SHAKE over the bit-interleaved permutation that scripts/m4/keccak.ts writes. */
#include <string.h>

#include "stream.h"
#include "words.h"

void keccak_f1600(keccak_lane lanes[KECCAK_LANES]);
extern const uint8_t keccak_owed_rotations[KECCAK_LANES][2];

static const struct {
  uint8_t rate, padding;
} FUNCTIONS[] = {
    [HASH_H] = {136 / 8, 0x06},
    [HASH_G] = {72 / 8, 0x06},
    [HASH_XOF] = {168 / 8, 0x1f},
    [HASH_PRF] = {136 / 8, 0x1f},
};

/* Exchanges the `mask` bits of b with the bits of a that lie `shift` higher. */
static ALWAYS_INLINE void exchange(uint32_t *a, uint32_t *b, unsigned shift, uint32_t mask) {
  const uint32_t difference = (*b ^ *a >> shift) & mask;
  *b ^= difference;
  *a ^= difference << shift;
}

static ALWAYS_INLINE void exchange_halves(uint32_t *a, uint32_t *b) {
  uint32_t low, high;
  __asm__("pkhbt %0, %1, %2, lsl #16" : "=r"(low) : "r"(*a), "r"(*b));
  __asm__("pkhtb %0, %2, %1, asr #16" : "=r"(high) : "r"(*a), "r"(*b));
  *a = low, *b = high;
}

/* Each exchange swaps the bit of an index that picks the word with a lower one. Five of them rotate
 * the index, which parts the even bits from the odd. */
static ALWAYS_INLINE void absorb_lane(sponge *s, size_t i, const uint8_t *in) {
  uint32_t a = load_word(in), b = load_word(in + 4);
  exchange_halves(&a, &b);
  exchange(&a, &b, 8, 0x00ff00ff);
  exchange(&a, &b, 4, 0x0f0f0f0f);
  exchange(&a, &b, 2, 0x33333333);
  exchange(&a, &b, 1, 0x55555555);
  s->lanes[i].even ^= rotate_right(a, keccak_owed_rotations[i][0]);
  s->lanes[i].odd ^= rotate_right(b, keccak_owed_rotations[i][1]);
}

static ALWAYS_INLINE void squeeze_lane(const sponge *s, size_t i, uint8_t *out) {
  uint32_t a = rotate_right(s->lanes[i].even, -keccak_owed_rotations[i][0]);
  uint32_t b = rotate_right(s->lanes[i].odd, -keccak_owed_rotations[i][1]);
  exchange(&a, &b, 1, 0x55555555);
  exchange(&a, &b, 2, 0x33333333);
  exchange(&a, &b, 4, 0x0f0f0f0f);
  exchange(&a, &b, 8, 0x00ff00ff);
  exchange_halves(&a, &b);
  store_word(out, a);
  store_word(out + 4, b);
}

static NEVER_INLINE void absorb(sponge *s, size_t first, size_t count, const uint8_t *in) {
  for (size_t i = first; i < first + count; i++, in += 8) absorb_lane(s, i, in);
}

void sponge_open(sponge *s, hash_function function, const uint8_t *in, size_t length) {
  const size_t rate = FUNCTIONS[function].rate;
  *s = (sponge){.rate = rate, .position = rate};
  for (; length >= 8 * rate; length -= 8 * rate, in += 8 * rate) {
    absorb(s, 0, rate, in);
    keccak_f1600(s->lanes);
  }
  absorb(s, 0, length / 8, in);

  uint8_t last[8] = {0};
  memcpy(last, in + length / 8 * 8, length % 8);
  last[length % 8] = FUNCTIONS[function].padding;
  absorb(s, length / 8, 1, last);
  s->lanes[rate - 1].odd ^= rotate_right(1u << 31, keccak_owed_rotations[rate - 1][1]);
}

void sponge_read(sponge *s, uint8_t *out, size_t length) {
  for (size_t wanted = length / 8; wanted > 0;) {
    if (s->position == s->rate) {
      keccak_f1600(s->lanes);
      s->position = 0;
    }
    const size_t first = s->position, left = s->rate - first;
    const size_t count = wanted < left ? wanted : left;
    s->position += count;
    wanted -= count;
    for (size_t i = first; i < first + count; i++, out += 8) squeeze_lane(s, i, out);
  }
}
