/* ChaCha20-Poly1305 (RFC 8439, section 2.8) and XSalsa20-Poly1305 (NaCl's secretbox). Both key
 * Poly1305 with the first 32 bytes of their keystream. */
#include "../poly1305.h"
#include "../session.h"

static const uint8_t SIGMA[] = "expand 32-byte k";

static void xor_from_block(stream_state *stream, size_t position, uint8_t *text, size_t length) {
  stream->state[stream->counter_word] = (uint32_t)(position / STREAM_BLOCK_BYTES);
  stream->kernel(stream->state, text, length);
}

static void fill_buffer(stream_state *stream, size_t start, size_t length) {
  memset(stream->buffer, 0, length);
  xor_from_block(stream, start, stream->buffer, length);
  stream->buffer_start = start;
  stream->buffer_end = start + length;
}

/* The text's keystream starts at `position`. The buffer takes what fits of `wanted` bytes of it. */
static void start_stream(stream_state *stream, size_t position, size_t wanted) {
  stream->position = position;
  fill_buffer(stream, 0, smaller(position + wanted, STREAM_BUFFER_BYTES));
  stream->r = poly1305_split(get_le64(stream->buffer) & 0x0ffffffc0fffffff,
                             get_le64(stream->buffer + 8) & 0x0ffffffc0ffffffc);
  memcpy(stream->s, stream->buffer + 16, 16);
}

static void stream_crypt(cipher_session *session, uint8_t *text, size_t length) {
  stream_state *stream = &session->stream;
  const size_t position = stream->position, offset = position % STREAM_BLOCK_BYTES;
  /* The pieces of a secretbox start in the middle of a block. */
  if (position >= stream->buffer_end && offset) {
    fill_buffer(stream, position - offset, STREAM_BLOCK_BYTES);
  }
  size_t done = 0;
  if (position < stream->buffer_end) {
    done = smaller(length, stream->buffer_end - position);
    xor_bytes(text, stream->buffer + (position - stream->buffer_start), done);
  }
  if (done < length) xor_from_block(stream, position + done, text + done, length - done);
  stream->position += length;
}

static void stream_absorb(cipher_session *session, const uint8_t *blocks, size_t count) {
  session->kernels.poly1305(&session->stream.sum, &session->stream.r, blocks, count);
}

static void chacha20_start(cipher_session *session, const uint8_t *key, const uint8_t *nonce) {
  stream_state *stream = &session->stream;
  stream->kernel = session->kernels.chacha20;
  stream->counter_word = CHACHA20_COUNTER;
  memcpy(stream->state, SIGMA, 16);
  memcpy(stream->state + 4, key, 32);
  memcpy(stream->state + 13, nonce, 12);
  const bool woven = session->kernels.chacha20_poly1305 && session->text_length >= WOVEN_BYTES;
  start_stream(stream, STREAM_BLOCK_BYTES, woven ? 0 : session->text_length);
}

static size_t chacha20_weave(cipher_session *session, const woven_text *text) {
  stream_state *stream = &session->stream;
  woven_stream_kernel *kernel = session->kernels.chacha20_poly1305;
  if (!kernel) return 0;
  stream->state[CHACHA20_COUNTER] = (uint32_t)(stream->position / STREAM_BLOCK_BYTES);
  const size_t done = kernel(stream->state, &stream->sum, &stream->r, text);
  stream->position += done;
  return done;
}

static void chacha20_finish(cipher_session *session, uint8_t tag[CIPHER_TAG_BYTES]) {
  uint8_t lengths[BLOCK_BYTES];
  put_le64(lengths, session->aad_length);
  put_le64(lengths + 8, session->text_length);
  stream_absorb(session, lengths, 1);
  poly1305_tag(tag, session->stream.sum, session->stream.s);
}

const cipher_mode CHACHA20_POLY1305_MODE = {
    .takes_256_bit_keys = true,
    .takes_aad = true,
    .start = chacha20_start,
    .crypt = stream_crypt,
    .absorb = stream_absorb,
    .weave = chacha20_weave,
    .finish = chacha20_finish,
};

static void salsa20_state(uint32_t state[16], const uint8_t key[32], const uint8_t input[16]) {
  for (size_t i = 0; i < 4; i++) state[5 * i] = get_le32(SIGMA + 4 * i);
  memcpy(state + 1, key, 16);
  memcpy(state + 6, input, 16);
  memcpy(state + 11, key + 16, 16);
}

/* HSalsa20 is eight words of a Salsa20 block, less the state that the block adds at its end. */
static void hsalsa20(stream_kernel *salsa20, uint8_t subkey[32], const uint8_t key[32],
                     const uint8_t input[16]) {
  static const uint8_t WORDS[8] = {0, 5, 10, 15, 6, 7, 8, 9};
  uint32_t state[16];
  uint8_t block[STREAM_BLOCK_BYTES] = {0};
  salsa20_state(state, key, input);
  salsa20(state, block, sizeof block);
  for (size_t i = 0; i < 8; i++) {
    put_le32(subkey + 4 * i, get_le32(block + 4 * WORDS[i]) - state[WORDS[i]]);
  }
}

static void xsalsa20_start(cipher_session *session, const uint8_t *key, const uint8_t *nonce) {
  stream_state *stream = &session->stream;
  stream->kernel = session->kernels.salsa20;
  stream->counter_word = SALSA20_COUNTER;
  uint8_t subkey[32], input[16] = {0};
  hsalsa20(stream->kernel, subkey, key, nonce);
  memcpy(input, nonce + 16, 8);
  salsa20_state(stream->state, subkey, input);
  start_stream(stream, 32, session->text_length);
}

/* Plain Poly1305 ends a short block with a byte of 1, in place of the 2^128. */
static void xsalsa20_absorb_partial(cipher_session *session, uint8_t block[BLOCK_BYTES],
                                    size_t length) {
  block[length] = 1;
  session->stream.sum = poly1305_step(session->stream.sum, session->stream.r, block, 0);
}

static void xsalsa20_finish(cipher_session *session, uint8_t tag[CIPHER_TAG_BYTES]) {
  poly1305_tag(tag, session->stream.sum, session->stream.s);
}

const cipher_mode XSALSA20_POLY1305_MODE = {
    .takes_256_bit_keys = true,
    .start = xsalsa20_start,
    .crypt = stream_crypt,
    .absorb = stream_absorb,
    .absorb_partial = xsalsa20_absorb_partial,
    .finish = xsalsa20_finish,
};
