/* Poly1305 in eight lanes, sixteen blocks at a time. No value leaves the vector registers. */
#include "../../common/ifma.h"
#include "../poly1305.h"

/* Below MIN_BLOCKS, computing the powers of r costs more than they save. */
enum { STEP = 16, MIN_BLOCKS = 32, WIDTH = 44 };
static const uint64_t MASK = (UINT64_C(1) << WIDTH) - 1;

/* Three limbs of 44 bits, so 2^132 wraps around to 20. A reduced limb is below 2^44 + 2^16. */
typedef struct {
  lanes limb[3];
} number;

/* Columns of products, with their bits from 52 up apart. */
typedef struct {
  lanes low[3], high[3];
} columns;

SPECIALISED lanes times20(lanes a) { return (a << 4) + (a << 2); }

/* Needs a's limbs below 2^46, and a reduced b. Adds less than 2^54 low, and 2^44 high. */
SPECIALISED void multiply_add(columns *sum, number a, number b) {
  UNROLLED for (int i = 0; i < 3; i++) {
    UNROLLED for (int j = 0; j < 3; j++) {
      const lanes factor = i + j < 3 ? b.limb[j] : times20(b.limb[j]);
      sum->low[(i + j) % 3] = plus_low(sum->low[(i + j) % 3], a.limb[i], factor);
      sum->high[(i + j) % 3] = plus_high(sum->high[(i + j) % 3], a.limb[i], factor);
    }
  }
}

/* Two rounds of carries, each side by side. Needs the sum of at most two products, so that the
 * first leaves less than 2^58, and at the top less than 2^54. */
SPECIALISED number reduce(columns c) {
  lanes once[3];
  UNROLLED for (int i = 0; i < 3; i++) {
    const lanes carry = (c.low[(i + 2) % 3] >> (int)WIDTH) + (c.high[(i + 2) % 3] << (52 - WIDTH));
    once[i] = (c.low[i] & MASK) + (i ? carry : times20(carry));
  }
  return (number){{plus_low(once[0] & MASK, once[2] >> (int)WIDTH, in_every_lane(20)),
                   (once[1] & MASK) + (once[0] >> (int)WIDTH),
                   (once[2] & MASK) + (once[1] >> (int)WIDTH)}};
}

SPECIALISED number multiply(number a, number b) {
  columns product = {0};
  multiply_add(&product, a, b);
  return reduce(product);
}

SPECIALISED number choose_number(uint8_t which, number a, number b) {
  UNROLLED for (int i = 0; i < 3; i++) a.limb[i] = choose(which, a.limb[i], b.limb[i]);
  return a;
}

SPECIALISED number first_lane(number a) {
  UNROLLED for (int i = 0; i < 3; i++) a.limb[i] = reorder(a.limb[i], (lanes){0});
  return a;
}

/* Lanes take eight blocks in the order 0, 4, 1, 5, 2, 6, 3, 7, which is how unpacking leaves them.
 */
SPECIALISED number plus_blocks(number a, const uint8_t blocks[8 * BLOCK_BYTES]) {
  const __m512i first = _mm512_loadu_si512(blocks), second = _mm512_loadu_si512(blocks + 64);
  const lanes low = (lanes)_mm512_unpacklo_epi64(first, second);
  const lanes high = (lanes)_mm512_unpackhi_epi64(first, second);
  return (number){{a.limb[0] + (low & MASK), a.limb[1] + ((low >> 44 | high << 20) & MASK),
                   a.limb[2] + (high >> 24 | UINT64_C(1) << 40)}};
}

/* (h + eight blocks) first + (eight more) second */
SPECIALISED number step(number h, const uint8_t *blocks, number first, number second) {
  columns sum = {0};
  multiply_add(&sum, plus_blocks((number){0}, blocks + 8 * BLOCK_BYTES), second);
  multiply_add(&sum, plus_blocks(h, blocks), first);
  return reduce(sum);
}

/* Into every lane. Gives limbs below 2^44 + 2^37, which are reduced if the number is below 2^130.
 */
SPECIALISED number load_number(const poly1305_number *n) {
  const lanes limbs = (lanes)_mm512_cvtepu32_epi64(
      _mm256_maskload_epi32((const int *)n->limb, _mm256_setr_epi32(-1, -1, -1, -1, -1, 0, 0, 0)));
  lanes x[5];
  UNROLLED for (int i = 0; i < 5; i++) x[i] = reorder(limbs, in_every_lane(i));
  return (number){{x[0] + (x[1] << 26 & MASK), (x[1] >> 18) + (x[2] << 8) + (x[3] << 34 & MASK),
                   (x[3] >> 10) + (x[4] << 16)}};
}

/* The sum of all lanes, carried as by poly1305_carry. */
SPECIALISED void store_total(poly1305_number *n, number h) {
  UNROLLED for (int i = 0; i < 9; i++) {
    h.limb[i % 3] += reorder(h.limb[i % 3], (lanes){0, 1, 2, 3, 4, 5, 6, 7} ^ 1 << i / 3);
  }
  lanes x[5] = {h.limb[0], (h.limb[1] & 255) << 18, h.limb[1] >> 8, h.limb[2] << 10};
  UNROLLED for (int i = 0; i < 6; i++) {
    const lanes carry = x[i % 5] >> (int)LIMB_BITS;
    x[i % 5] &= (uint64_t)LIMB_MASK;
    x[(i + 1) % 5] += i == 4 ? carry + (carry << 2) : carry;
  }
  UNROLLED for (int i = 0; i < 5; i++) {
    _mm_store_ss((float *)&n->limb[i], (__m128)_mm512_castsi512_si128((__m512i)x[i]));
  }
}

static void absorb_steps(poly1305_number *sum, const poly1305_number *r, const uint8_t *blocks,
                         size_t steps) {
  /* Each lane gets the power that brings its block to the end of eight: 8, 4, 7, 3, 6, 2, 5, 1. */
  number last = load_number(r);
  last = choose_number(0x33, multiply(last, last), last);
  last = choose_number(0x0f, multiply(last, first_lane(last)), last);
  last = choose_number(0x55, multiply(last, first_lane(last)), last);
  const number eighth = first_lane(last), next_to_last = multiply(last, eighth);
  const number sixteenth = first_lane(next_to_last);

  number h = choose_number(1, load_number(sum), (number){0});
  for (; steps > 1; steps--, blocks += STEP * BLOCK_BYTES) h = step(h, blocks, sixteenth, eighth);
  store_total(sum, step(h, blocks, next_to_last, last));
}

void poly1305_ifma(poly1305_number *sum, const poly1305_number *r, const uint8_t *blocks,
                   size_t count) {
  const size_t done = count < MIN_BLOCKS ? 0 : count - count % STEP;
  if (done) absorb_steps(sum, r, blocks, done / STEP);
  if (done < count) poly1305_avx2(sum, r, blocks + done * BLOCK_BYTES, count - done);
}
