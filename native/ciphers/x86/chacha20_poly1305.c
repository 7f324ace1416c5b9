/* ChaCha20 on eight blocks, with Poly1305 inside its rounds. The rounds fill the vector ports and
 * leave the scalar ones idle, so the hash costs almost nothing. */
#include "../simd/vector.h"
#include "poly1305_words.h"

enum { STEP_BYTES = 8 * STREAM_BLOCK_BYTES };

typedef struct {
  const vector32 *input;
  vector32 counters;
  poly1305_words poly;
} woven_state;

/* Makes the compiler store a value here, and read it back at its next use. */
#define IN_MEMORY(value) __asm__ volatile("" : "+m"(value))

/* ROTATE_BYTES' rotations to the left by 16 and by 8, in both rows. */
#define TWICE(...) {__VA_ARGS__, __VA_ARGS__}
static const vector32 BY_16 = TWICE(0x01000302, 0x05040706, 0x09080b0a, 0x0d0c0f0e);
static const vector32 BY_8 = TWICE(0x02010003, 0x06050407, 0x0a09080b, 0x0e0d0c0f);

/* Half a quarter-round. It is in assembly to need one spare register, and no more. */
#define HALF_QUARTER(a_, b_, c_, d_, order_, bits_)                                                \
  __asm__ volatile("vpaddd %[b], %[a], %[a]; vpxor %[a], %[d], %[d]\n"                             \
                   "vpshufb %[order], %[d], %[d]\n"                                                \
                   "vpaddd %[d], %[c], %[c]; vpxor %[c], %[b], %[b]\n"                             \
                   "vpslld %[bits], %[b], %[t]; vpsrld %[rest], %[b], %[b]; vpor %[t], %[b], %[b]" \
                   : [a] "+x"(a_), [b] "+x"(b_), [c] "+x"(c_), [d] "+x"(d_), [t] "=x"(spare)       \
                   : [order] "m"(order_), [bits] "i"(bits_), [rest] "i"(32 - bits_))

/* The quarter-rounds that start in columns `first` and `first` + 1. They go down the columns if
 * `slope` is 0, and the diagonals if it is 1. `c` is their two words of the third row. */
SPECIALISED void two_quarters(vector32 x[16], vector32 c[2], int first, int slope) {
  vector32 spare;
  UNROLLED for (int half = 0; half < 2; half++) {
    UNROLLED for (int a = first; a < first + 2; a++) {
      const int b = 4 + (a + slope) % 4, d = 12 + (a + 3 * slope) % 4;
      if (half == 0)
        HALF_QUARTER(x[a], x[b], c[a % 2], x[d], BY_16, 12);
      else
        HALF_QUARTER(x[a], x[b], c[a % 2], x[d], BY_8, 7);
    }
  }
}

/* Sixteen registers cannot hold the state and a spare, so half of the third row waits in memory. */
SPECIALISED void swap_halves(vector32 c[2], vector32 waiting[2]) {
  UNROLLED for (int i = 0; i < 2; i++) {
    const vector32 next = waiting[i];
    waiting[i] = c[i], c[i] = next;
    IN_MEMORY(waiting[i]);
  }
}

/* Each of the ten double rounds hashes three blocks, which leaves two. */
SPECIALISED void crypt_step(woven_state *state, uint8_t *out, const uint8_t *in, bool hashing,
                            const uint8_t *hashed) {
  vector32 x[16];
  UNROLLED for (int i = 0; i < 16; i++) x[i] = state->input[i];
  x[CHACHA20_COUNTER] = state->counters;
  vector32 c[2] = {x[8], x[9]}, waiting[2] = {x[10], x[11]};
  _Pragma("GCC unroll 1") for (int block = 0; block < 30; block += 3) {
    if (hashing) absorb_block(&state->poly, hashed + block * BLOCK_BYTES);
    two_quarters(x, c, 0, 0);
    swap_halves(c, waiting);
    if (hashing) absorb_block(&state->poly, hashed + (block + 1) * BLOCK_BYTES);
    two_quarters(x, c, 2, 0);
    two_quarters(x, c, 0, 1);
    swap_halves(c, waiting);
    if (hashing) absorb_block(&state->poly, hashed + (block + 2) * BLOCK_BYTES);
    two_quarters(x, c, 2, 1);
  }
  if (hashing) absorb_blocks(&state->poly, hashed + 30 * BLOCK_BYTES, 2);
  x[8] = c[0], x[9] = c[1], x[10] = waiting[0], x[11] = waiting[1];
  UNROLLED for (int i = 0; i < 16; i++) {
    x[i] += i == CHACHA20_COUNTER ? state->counters : state->input[i];
  }
  state->counters += 8;
  vector blocks[16];
  lanes_to_blocks(blocks, x);
  xor_into(out, in, blocks, 16);
}

SPECIALISED void hash_step(woven_state *state, const uint8_t *hashed) {
  absorb_blocks(&state->poly, hashed, STEP_BYTES / BLOCK_BYTES);
}

#include "../weave.h"

size_t chacha20_poly1305_avx2(const uint32_t words[16], poly1305_number *sum,
                              const poly1305_number *r, const woven_text *text) {
  vector32 input[16];
  UNROLLED for (int i = 0; i < 16; i++) input[i] = load_word(words + i);
  IN_MEMORY(input);
  woven_state state = {input, input[CHACHA20_COUNTER] + lane_numbers(), to_words(sum, r)};
  const size_t done = weave(&state, *text);
  *sum = from_words(&state.poly);
  return done;
}
