/* The kernels of GCM and GCM-SIV by VAES and VPCLMULQDQ, at either width. Each takes whole groups
 * of vectors, and leaves the rest to the next narrower kernel. */
#include "wide_polyval.h"

enum { STEP_BYTES = GROUP_BYTES };

typedef struct {
  const block_key *key;
  /* Either layout's counter is the first word once its bytes are in this order. */
  vector order;
  vector32 counters;
  wide_hash hash;
} woven_state;

SPECIALISED woven_state start_counters(const block_key *key, const uint8_t counter[BLOCK_BYTES],
                                       counter_layout layout) {
  const vector order = repeat_row(BYTE_ORDERS[layout == BIG_ENDIAN_LAST]);
  const vector32 first = (vector32)shuffle(repeat_row(counter), order);
  return (woven_state){
      .key = key, .order = order, .counters = first + (ROW_NUMBERS & repeat_words(-1, 0, 0, 0))};
}

SPECIALISED void aes_round(vector x[PARTS], const uint8_t round_key[BLOCK_BYTES]) {
  const vector key = repeat_row(round_key);
  UNROLLED for (int i = 0; i < PARTS; i++) {
    x[i] = aes_rows(x[i], key);
    SETTLE(x[i]);
  }
}

/* Each of the first eight rounds hashes a vector. */
SPECIALISED void crypt_step(woven_state *state, uint8_t *out, const uint8_t *in, bool hashing,
                            const uint8_t *hashed) {
  const block_key *key = state->key;
  vector x[PARTS];
  UNROLLED for (int i = 0; i < PARTS; i++, state->counters += repeat_words(ROWS, 0, 0, 0)) {
    x[i] = shuffle((vector)state->counters, state->order) ^ repeat_row(key->round_keys[0]);
  }
  UNROLLED for (int part = 0; part < PARTS; part++) {
    aes_round(x, key->round_keys[1 + part]);
    if (hashing) hash_part(&state->hash, hashed, part);
  }
  aes_round(x, key->round_keys[9]);
  if (key->rounds == 14) {
    UNROLLED for (int round = 10; round < 14; round++) aes_round(x, key->round_keys[round]);
  }
  const vector last_key = repeat_row(key->round_keys[key->rounds]);
  UNROLLED for (int i = 0; i < PARTS; i++) x[i] = aes_last_rows(x[i], last_key);
  xor_into(out, in, x, PARTS);
}

SPECIALISED void hash_step(woven_state *state, const uint8_t *hashed) {
  hash_groups(&state->hash, hashed, STEP_BYTES);
}

#include "../weave.h"

size_t WIDE(aes_polyval)(const block_key *key, const uint8_t counter[BLOCK_BYTES],
                         counter_layout layout, gf128 *sum, const gf128 *hash_key,
                         const woven_text *text) {
  wide_key powers;
  woven_state state = start_counters(key, counter, layout);
  state.hash = start_hash(&powers, sum, hash_key, order_of(layout));
  state.order = state.hash.order;
  const size_t done = weave(&state, *text);
  end_hash(&state.hash, sum);
  return done;
}

void WIDE(aes_ctr)(const block_key *key, const uint8_t counter[BLOCK_BYTES], counter_layout layout,
                   uint8_t *text, size_t length) {
  woven_state state = start_counters(key, counter, layout);
  for (; length >= STEP_BYTES; length -= STEP_BYTES, text += STEP_BYTES) {
    crypt_step(&state, text, text, false, NULL);
  }
  uint8_t next[BLOCK_BYTES];
  store_row(next, first_row(shuffle((vector)state.counters, state.order)));
  NARROW(aes_ctr, aesni)(key, next, layout, text, length);
}

void WIDE(polyval)(gf128 *sum, const gf128 *key, block_order order, const uint8_t *blocks,
                   size_t count) {
  const size_t rest = count % GROUP_BLOCKS, length = (count - rest) * BLOCK_BYTES;
  if (length) {
    wide_key powers;
    wide_hash hash = start_hash(&powers, sum, key, order);
    hash_groups(&hash, blocks, length);
    end_hash(&hash, sum);
  }
  NARROW(polyval, clmul)(sum, key, order, blocks + length, rest);
}
