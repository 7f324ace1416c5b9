/* ChaCha20 and Salsa20, a block at a time. */
#include "../kernels.h"

typedef uint32_t word;
#define rotate_word rotate_left
#include "../rounds.h"

SPECIALISED void xor_stream(stream_cipher cipher, const uint32_t state[16], uint8_t *text,
                            size_t length) {
  word input[16], block[16];
  memcpy(input, state, sizeof input);
  for (size_t done = 0; done < length; done += sizeof block) {
    stream_blocks(cipher, 1, &block, &input);
    xor_bytes(text + done, (const uint8_t *)block, smaller(length - done, sizeof block));
    input[counter_word(cipher)]++;
  }
}

void chacha20_portable(const uint32_t state[16], uint8_t *text, size_t length) {
  xor_stream(CHACHA20, state, text, length);
}

void salsa20_portable(const uint32_t state[16], uint8_t *text, size_t length) {
  xor_stream(SALSA20, state, text, length);
}
