/* SHA-3 and SHAKE over the bit-interleaved permutation that scripts/m4/keccak.ts writes. */
#include <string.h>

#include "stream.h"

void keccak_f1600(keccak_lane lanes[KECCAK_LANES]);

/* Convert 0 < count lanes, from lane `first` on. */
void absorb_lanes(keccak_lane *lanes, const uint8_t *in, size_t first, size_t count);
void squeeze_lanes(const keccak_lane *lanes, uint8_t *out, size_t first, size_t count);

static const struct {
  uint8_t rate, padding;
} FUNCTIONS[] = {
    [HASH_H] = {136 / 8, 0x06},
    [HASH_G] = {72 / 8, 0x06},
    [HASH_XOF] = {168 / 8, 0x1f},
    [HASH_PRF] = {136 / 8, 0x1f},
};

static const uint8_t FINAL_BIT[8] = {[7] = 0x80};

void sponge_open(hash_stream *s, hash_function function, const uint8_t *in, size_t length) {
  const size_t rate = FUNCTIONS[function].rate;
  *s = (hash_stream){.rate = rate, .lanes_read = rate};
  for (; length >= 8 * rate; length -= 8 * rate, in += 8 * rate) {
    absorb_lanes(s->lanes, in, 0, rate);
    keccak_f1600(s->lanes);
  }
  if (length >= 8) absorb_lanes(s->lanes, in, 0, length / 8);

  uint8_t last[8] = {0};
  memcpy(last, in + length / 8 * 8, length % 8);
  last[length % 8] = FUNCTIONS[function].padding;
  absorb_lanes(s->lanes, last, length / 8, 1);
  absorb_lanes(s->lanes, FINAL_BIT, rate - 1, 1);
}

void sponge_read(hash_stream *s, uint8_t *out, size_t length) {
  for (const uint8_t *end = out + length; out < end;) {
    if (s->lanes_read == s->rate) {
      keccak_f1600(s->lanes);
      s->lanes_read = 0;
    }
    const size_t first = s->lanes_read, left = s->rate - first, wanted = (size_t)(end - out) / 8;
    const size_t count = wanted < left ? wanted : left;
    s->lanes_read += count;
    out += 8 * count;
    squeeze_lanes(s->lanes, out - 8 * count, first, count);
  }
}
