/* The SM3 suite's one function: SM3(be32(0) || x) || SM3(be32(1) || x) || ... */
#include <string.h>

#include "../stream.h"
#include "../words.h"

typedef uint32_t sm3_word;
static inline uint32_t sm3_rotate(uint32_t word, unsigned by) {
  return word << by | word >> (32 - by);
}
#include "../../hash/sm3_rounds.h"

enum { BLOCK_WORDS = 16, COUNTER_BYTES = 4, LENGTH_WORDS = 2 };

static const uint32_t INITIAL_CHAIN[8] = {0x7380166f, 0x4914b2b9, 0x172442d7, 0xda8a0600,
                                          0xa96f30bc, 0x163138aa, 0xe38dee4d, 0xb0fb0e4e};

/* sm3_compress() in half the flash: the first 16 rounds, which differ, go one at a time. */
static NEVER_INLINE void compress_block(uint32_t chain[8], uint32_t w[68]) {
  for (uint32_t *next = w + 16; next < w + 20; next++) {
    *next = sm3_p1(next[-16] ^ next[-9] ^ sm3_rotate(next[-3], 15)) ^ sm3_rotate(next[-13], 7) ^
            next[-6];
  }
  uint32_t a = chain[0], b = chain[1], c = chain[2], d = chain[3];
  uint32_t e = chain[4], f = chain[5], g = chain[6], h = chain[7];
  for (unsigned j = 0; j < 16; j++) {
    const uint32_t a12 = sm3_rotate(a, 12), ss1 = sm3_rotate(a12 + SM3_ROUND_CONSTANTS[j] + e, 7);
    const uint32_t tt1 = d + (w[j] ^ w[j + 4]) + (a ^ b ^ c) + (ss1 ^ a12);
    const uint32_t tt2 = h + w[j] + (e ^ f ^ g) + ss1;
    d = c, c = sm3_rotate(b, 9), b = a, a = tt1;
    h = g, g = sm3_rotate(f, 19), f = e, e = sm3_p0(tt2);
  }
  uint32_t v[8] = {a, b, c, d, e, f, g, h};
  for (unsigned j = 16; j < 64; j += 4) {
    __asm__(""
            : "+m"(*(uint32_t (*)[68])w)); /* or gcc keeps copies of w's words, and spills them */
    sm3_four_rounds(v, w, j, true, true);
  }
  UNROLL for (unsigned i = 0; i < 8; i++) chain[i] ^= v[i];
}

/* The input's bytes after its last whole word, and the bit that starts the padding. */
static uint32_t last_word(const uint8_t *rest, size_t count) {
  uint32_t word = 0x80000000;
  while (count--) word = word >> 8 | (uint32_t)rest[count] << 24;
  return word;
}

static void next_digest(hash_stream *s) {
  const uint8_t *in = s->input;
  uint32_t w[68], *to = w;
  bool padded = false;

  memcpy(s->digest, INITIAL_CHAIN, sizeof INITIAL_CHAIN);
  *to++ = s->bytes_read / SM3_DIGEST_BYTES;
  for (bool done = false; !done; to = w) {
    const size_t left = padded ? 0 : (s->input + s->input_bytes - in) / 4;
    const size_t room = w + BLOCK_WORDS - to;
    for (const uint32_t *end = to + (left < room ? left : room); to != end; in += 4) {
      *to++ = __builtin_bswap32(load_word(in));
    }
    if (left < room) {
      if (!padded) *to++ = last_word(in, s->input_bytes % 4);
      padded = true;
      done = to <= w + BLOCK_WORDS - LENGTH_WORDS;
      while (to != w + BLOCK_WORDS) *to++ = 0;
      if (done) w[BLOCK_WORDS - 1] = 8 * (COUNTER_BYTES + s->input_bytes);
    }
    compress_block(s->digest, w);
  }
}

void kdf_open(hash_stream *s, const uint8_t *in, size_t length) {
  s->input = length <= sizeof s->copy ? memcpy(s->copy, in, length) : in;
  s->input_bytes = length;
  s->bytes_read = s->rate = 0;
}

void kdf_read(hash_stream *s, uint8_t *out, size_t length) {
  for (const uint8_t *end = out + length; out < end; out += 8, s->bytes_read += 8) {
    const size_t word = s->bytes_read % SM3_DIGEST_BYTES / 4;
    if (word == 0) next_digest(s);
    store_word(out, __builtin_bswap32(s->digest[word]));
    store_word(out + 4, __builtin_bswap32(s->digest[word + 1]));
  }
}
