/* The centred binomial distribution, added to a polynomial as the PRF gives its bytes. */
#include <arm_acle.h>
#include <string.h>

#include "poly.h"
#include "stream.h"
#include "words.h"

enum { MAX_ETA = 8, PIECE = 64 /* coefficients for each read */ };

/* A one at every `spacing` bits. */
static ALWAYS_INLINE uint32_t ones_every(unsigned spacing) {
  uint32_t ones = 0;
  UNROLL for (unsigned bit = 0; bit < 32; bit += spacing) ones |= 1u << bit;
  return ones;
}

/* Replaces each field of eta bits with the number of its ones. */
static ALWAYS_INLINE uint32_t count_ones(uint32_t word, unsigned eta) {
  if (eta == 3)
    return (word & ones_every(3)) + (word >> 1 & ones_every(3)) + (word >> 2 & ones_every(3));
  if (eta >= 2) word -= word >> 1 & 0x55555555;
  if (eta >= 4) word = (word & 0x33333333) + (word >> 2 & 0x33333333);
  if (eta >= 8) word = (word + (word >> 4)) & 0x0f0f0f0f;
  return word;
}

/* Reads whole words, so with eta = 3 it looks at one byte past the 16 eta that it uses. */
static ALWAYS_INLINE void add_piece(unsigned eta, uint32_t *pairs, const uint8_t *in) {
  const unsigned field = 2 * eta, pairs_a_word = 16 / field;
  const uint32_t lower = ones_every(field) * ((1u << eta) - 1);
  for (const uint32_t *end = pairs + PIECE / 2; pairs < end; pairs += pairs_a_word) {
    const uint32_t counts = count_ones(load_word(in), eta);
    in += pairs_a_word * field / 4;
    /* Each field is its coefficient plus eta, so that none borrows from the next. */
    const uint32_t fields = (counts & lower) + eta * ones_every(field) - (counts >> eta & lower);
    UNROLL for (unsigned i = 0; i < pairs_a_word; i++) {
      const uint32_t two = fields >> 2 * field * i;
      const uint32_t pair = low_bits(two, field) | low_bits(two >> field, field) << 16;
      pairs[i] = __sadd16(pairs[i], __ssub16(pair, eta * 0x10001));
    }
  }
}

void add_binomial(uint32_t *pairs, const uint8_t *in, unsigned eta) {
  switch (eta) {
  case 1:
    return add_piece(1, pairs, in);
  case 2:
    return add_piece(2, pairs, in);
  case 3:
    return add_piece(3, pairs, in);
  case 4:
    return add_piece(4, pairs, in);
  default:
    return add_piece(MAX_ETA, pairs, in);
  }
}

void add_noise(hash_suite suite, poly *a, const uint8_t *seed, unsigned nonce, unsigned eta) {
  uint8_t bytes[PIECE * MAX_ETA / 4];
  hash_stream prf;

  memcpy(bytes, seed, SEED_BYTES);
  bytes[SEED_BYTES] = nonce;
  stream_open(&prf, suite, HASH_PRF, bytes, SEED_BYTES + 1);
  for (size_t i = 0; i < N; i += PIECE) {
    stream_read(&prf, bytes, PIECE * eta / 4);
    add_binomial(a->pairs + i / 2, bytes, eta);
  }
}
