/* POLYVAL by VPCLMULQDQ, with a block in each row. A group of eight vectors is hashed in as many
 * parts, which a cipher can spread over its rounds, and is folded once. */
#ifndef AIGIS_CIPHERS_WIDE_POLYVAL_H
#define AIGIS_CIPHERS_WIDE_POLYVAL_H

#include "../polyval.h"
#include "../simd/vector.h"

enum { PARTS = 8, GROUP_BLOCKS = PARTS * ROWS, GROUP_BYTES = PARTS * sizeof(vector) };

/* Karatsuba's three products: of the low halves, of the sums of the halves, and of the high. */
typedef struct {
  vector low, sums, high;
} wide_product;

typedef struct {
  /* The key's powers, from GROUP_BLOCKS down to 1, and the sums of their halves. */
  vector powers[PARTS], power_sums[PARTS];
} wide_key;

typedef struct {
  const wide_key *key;
  /* `sum` is in the first row, and the others are zero. */
  vector order, sum;
  wide_product product;
} wide_hash;

SPECIALISED vector swap_halves(vector a) { return (vector)TURN_WORDS(a, 2); }

SPECIALISED void multiply_add(wide_product *p, vector a, vector b, vector b_sums) {
  p->low ^= CLMUL_ROWS(a, b, 0x00);
  p->high ^= CLMUL_ROWS(a, b, 0x11);
  p->sums ^= CLMUL_ROWS(a ^ swap_halves(a), b_sums, 0x00);
}

/* Divides by x^128 in two steps: the low part folds into the middle, and that into the high. */
SPECIALISED vector fold(wide_product p) {
  const vector modulus = (vector)repeat_words(0, POLYVAL_FOLD >> 32, 0, 0);
  const vector middle =
      p.sums ^ p.low ^ p.high ^ swap_halves(p.low) ^ CLMUL_ROWS(p.low, modulus, 0x00);
  return p.high ^ swap_halves(middle) ^ CLMUL_ROWS(middle, modulus, 0x00);
}

SPECIALISED vector dot(vector a, vector b) {
  wide_product p = {0};
  multiply_add(&p, a, b, b ^ swap_halves(b));
  return fold(p);
}

/* Each step multiplies the powers that there are by the highest of them. */
SPECIALISED void raise_key(wide_key *wide, const gf128 *key) {
  vector power = repeat_row(key), last = power;
  UNROLLED for (int rows = 1; rows < ROWS; rows *= 2) {
    const vector raised = (vector)((ROW_NUMBERS & (uint32_t)rows) == 0);
    last ^= (last ^ dot(last, power)) & raised;
    power = dot(power, power);
  }
  wide->powers[PARTS - 1] = last;
  UNROLLED for (int count = 1; count < PARTS; count *= 2) {
    UNROLLED for (int i = PARTS - count; i < PARTS; i++) {
      wide->powers[i - count] = dot(wide->powers[i], power);
    }
    power = repeat_row(&wide->powers[PARTS - 2 * count]);
  }
  UNROLLED for (int i = 0; i < PARTS; i++) {
    wide->power_sums[i] = wide->powers[i] ^ swap_halves(wide->powers[i]);
  }
}

SPECIALISED wide_hash start_hash(wide_key *wide, const gf128 *sum, const gf128 *key,
                                 block_order order) {
  raise_key(wide, key);
  return (wide_hash){.key = wide,
                     .order = repeat_row(BYTE_ORDERS[order == BIG_ENDIAN_BLOCKS]),
                     .sum = repeat_row(sum) & (vector)(ROW_NUMBERS == 0)};
}

/* Call it for each part in turn. The group's first vector comes last, since it alone waits for
 * the previous fold. */
SPECIALISED void hash_part(wide_hash *hash, const uint8_t group[GROUP_BYTES], int part) {
  const int i = PARTS - 1 - part;
  wide_product *p = &hash->product;
  vector blocks = shuffle(load_vector(group + i * sizeof(vector)), hash->order);
  if (part == 0) *p = (wide_product){0};
  if (i == 0) blocks ^= hash->sum;
  multiply_add(p, blocks, hash->key->powers[i], hash->key->power_sums[i]);
  /* Otherwise gcc computes every product before any sum, and spills them all. */
  SETTLE(p->low);
  SETTLE(p->sums);
  SETTLE(p->high);
  if (i == 0) hash->sum = add_rows(fold(*p));
}

SPECIALISED void hash_groups(wide_hash *hash, const uint8_t *groups, size_t length) {
  for (size_t at = 0; at < length; at += GROUP_BYTES) {
    UNROLLED for (int part = 0; part < PARTS; part++) hash_part(hash, groups + at, part);
  }
}

SPECIALISED void end_hash(const wide_hash *hash, gf128 *sum) {
  store_row(sum, first_row(hash->sum));
}

#endif
