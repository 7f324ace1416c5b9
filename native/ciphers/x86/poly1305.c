/* Poly1305 in four lanes, eight blocks at a time. Vector i holds limb i of four numbers. */
#include "../simd/vector.h"
#include "poly1305_words.h"

/* Below MIN_BLOCKS, computing the powers of r costs more than they save. */
enum { STEP = 8, MIN_BLOCKS = 48 };

typedef uint64_t lanes __attribute__((vector_size(32)));

typedef struct {
  lanes limb[5], times5[5];
} multiplier;

/* Lanes take a group's blocks in the order 0, 2, 1, 3, which is how unpacking leaves them. */
static multiplier make_multiplier(const poly1305_number *a, const poly1305_number *b,
                                  const poly1305_number *c, const poly1305_number *d) {
  multiplier m;
  for (int i = 0; i < 5; i++) {
    m.limb[i] = (lanes){a->limb[i], c->limb[i], b->limb[i], d->limb[i]};
    m.times5[i] = m.limb[i] + (m.limb[i] << 2);
  }
  return m;
}

SPECIALISED void add_blocks(lanes x[5], const uint8_t blocks[4 * BLOCK_BYTES]) {
  const __m256i a = _mm256_loadu_si256((const void *)blocks);
  const __m256i b = _mm256_loadu_si256((const void *)(blocks + 32));
  const lanes low = (lanes)_mm256_unpacklo_epi64(a, b), high = (lanes)_mm256_unpackhi_epi64(a, b);
  x[0] += low & (uint64_t)LIMB_MASK;
  x[1] += low >> 26 & (uint64_t)LIMB_MASK;
  x[2] += (low >> 52 | high << 12) & (uint64_t)LIMB_MASK;
  x[3] += high >> 14 & (uint64_t)LIMB_MASK;
  x[4] += high >> 40 | (uint64_t)BIT_128;
}

/* Needs limbs below 2^27 + 2^12; adds less than 21 * 2^53.01 < 2^58 to each of `sum`. */
SPECIALISED void multiply_add(lanes sum[5], const lanes x[5], const multiplier *m) {
  UNROLLED for (int i = 0; i < 5; i++) {
    UNROLLED for (int j = 0; j < 5; j++) {
      const lanes factor = i + j < 5 ? m->limb[j] : m->times5[j];
      sum[(i + j) % 5] += (lanes)_mm256_mul_epu32((__m256i)x[i], (__m256i)factor);
      /* Otherwise gcc computes every product before any sum, and spills them all. */
      SETTLE(sum[(i + j) % 5]);
    }
  }
}

SPECIALISED void carry_from(lanes x[5], int i) {
  const lanes carry = x[i] >> (int)LIMB_BITS;
  x[i] &= (uint64_t)LIMB_MASK;
  x[(i + 1) % 5] += i < 4 ? carry : carry + (carry << 2);
}

/* h = (h + four blocks) first + (four more) second. Gives limbs below 2^26 + 2^10. */
SPECIALISED void step(lanes h[5], const uint8_t *blocks, const multiplier *first,
                      const multiplier *second) {
  lanes sum[5] = {{0}}, later[5] = {{0}};
  add_blocks(later, blocks + 4 * BLOCK_BYTES);
  multiply_add(sum, later, second);
  add_blocks(h, blocks);
  multiply_add(sum, h, first);
  /* Two chains of carries side by side, 0 to 4 and 3 round to 1. */
  carry_from(sum, 0), carry_from(sum, 3);
  carry_from(sum, 1), carry_from(sum, 4);
  carry_from(sum, 2), carry_from(sum, 0);
  carry_from(sum, 3);
  UNROLLED for (int i = 0; i < 5; i++) h[i] = sum[i];
}

static void absorb_steps(poly1305_number *sum, const poly1305_number *r, const uint8_t *blocks,
                         size_t steps) {
  poly1305_number p[STEP + 1];
  p[1] = *r;
  for (int i = 2; i <= STEP; i++) p[i] = poly1305_multiply(p[i / 2], p[i - i / 2]);

  lanes h[5];
  UNROLLED for (int i = 0; i < 5; i++) h[i] = (lanes){sum->limb[i]};
  multiplier first = make_multiplier(p + 8, p + 8, p + 8, p + 8);
  multiplier second = make_multiplier(p + 4, p + 4, p + 4, p + 4);
  for (; steps > 1; steps--, blocks += STEP * BLOCK_BYTES) step(h, blocks, &first, &second);
  /* In the last step each lane takes the power that brings it to the message's end. */
  first = make_multiplier(p + 8, p + 7, p + 6, p + 5);
  second = make_multiplier(p + 4, p + 3, p + 2, p + 1);
  step(h, blocks, &first, &second);

  uint64_t total[5];
  UNROLLED for (int i = 0; i < 5; i++) total[i] = h[i][0] + h[i][1] + h[i][2] + h[i][3];
  *sum = poly1305_carry(total);
}

void poly1305_avx2(poly1305_number *sum, const poly1305_number *r, const uint8_t *blocks,
                   size_t count) {
  const size_t steps = count < MIN_BLOCKS ? 0 : count / STEP;
  if (steps) absorb_steps(sum, r, blocks, steps);
  poly1305_words words = to_words(sum, r);
  absorb_blocks(&words, blocks + steps * STEP * BLOCK_BYTES, count - steps * STEP);
  *sum = from_words(&words);
}
