/* ChaCha20 on four blocks, with Poly1305 inside its rounds, on the scalar ports that they leave
 * idle. */
#include "../../native/ciphers/simd/vector.h"
#include "kernels.h"
#include "poly1305_words.h"

typedef vector32 word;
#include "../../native/ciphers/rounds.h"

enum { STEP_BYTES = 4 * STREAM_BLOCK_BYTES, STEP_BLOCKS = STEP_BYTES / BLOCK_BYTES };

/* As in native/ciphers/weave.h, a hash of the output runs a step behind. Here one loop serves every
 * step, since a page must download each copy of it. */
size_t chacha20_poly1305_wasm(const uint32_t state[16], poly1305_number *sum,
                              const poly1305_number *r, const woven_text *text) {
  const size_t length = text->length - text->length % STEP_BYTES;
  const size_t lag = text->hashes_input ? 0 : STEP_BYTES;
  const uint8_t *hashed = text->hashes_input ? text->in : text->out;
  poly1305_words words = to_words(sum, r);
  word input[16], x[16];
  for (int i = 0; i < 16; i++) input[i] = load_word(state + i);
  input[CHACHA20_COUNTER] += lane_numbers();

  for (size_t at = 0; at < length; at += STEP_BYTES) {
    const int hashing_rounds = at < lag ? 0 : STEP_BLOCKS;
    UNROLLED for (int i = 0; i < 16; i++) x[i] = input[i];
    _Pragma("nounroll") for (int round = 0; round < 20; round += 2) {
      UNROLLED for (int i = 0; i < 2; i++) {
        if (round < hashing_rounds) absorb_block(&words, hashed), hashed += BLOCK_BYTES;
        stream_round(CHACHA20, i, x);
      }
    }
    UNROLLED for (int i = 0; i < 16; i++) x[i] += input[i];
    input[CHACHA20_COUNTER] += 4;
    vector blocks[16];
    lanes_to_blocks(blocks, x);
    xor_into(text->out + at, text->in + at, blocks, 16);
  }
  *sum = from_words(&words);
  poly1305_wasm(sum, r, hashed, lag / BLOCK_BYTES);
  return length;
}
