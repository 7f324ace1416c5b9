/* SM4 with its inversion done by VAES, and GHASH inside its rounds. */
#include "wide_polyval.h"

#define BASIS SM4_BY_AES

SPECIALISED nibble_pair invert(vector x) {
  const vector rows = shuffle(x, repeat_row(AES_UNSHIFT_ROWS));
  return split_nibbles(aes_last_rows(rows, (vector){0} + 0x63));
}

#include "../simd/sm4.h"

enum { STEP_BYTES = SETS * SET_BYTES };
_Static_assert(STEP_BYTES == 2 * GROUP_BYTES, "Every four rounds hash two vectors.");

typedef struct {
  sm4_stream *stream;
  wide_hash hash;
} woven_state;

SPECIALISED void crypt_step(woven_state *state, uint8_t *out, const uint8_t *in, bool hashing,
                            const uint8_t *hashed) {
  vector32 x[SETS][4];
  next_counters(state->stream, SETS, x);
  for (int round = 0; round < SM4_ROUNDS; round += 4) {
    four_rounds(state->stream->keys + round, SETS, x);
    for (int i = round / 2; hashing && i < round / 2 + 2; i++) {
      hash_part(&state->hash, hashed + i / PARTS * GROUP_BYTES, i % PARTS);
    }
  }
  vector keystream[4 * SETS];
  to_keystream(keystream, SETS, x);
  xor_into(out, in, keystream, 4 * SETS);
}

SPECIALISED void hash_step(woven_state *state, const uint8_t *hashed) {
  hash_groups(&state->hash, hashed, STEP_BYTES);
}

#include "../weave.h"

size_t sm4_polyval_vaes(const block_key *key, const uint8_t counter[BLOCK_BYTES],
                        counter_layout layout, gf128 *sum, const gf128 *hash_key,
                        const woven_text *text) {
  sm4_stream stream;
  wide_key powers;
  start_sm4(&stream, key, counter);
  woven_state state = {&stream, start_hash(&powers, sum, hash_key, order_of(layout))};
  const size_t done = weave(&state, *text);
  end_hash(&state.hash, sum);
  return done;
}
