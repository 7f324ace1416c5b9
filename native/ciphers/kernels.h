/* What a platform provides. The modes are written once over these.
 *
 * Buffers may have any alignment. No kernel branches on, or indexes by, anything but a length. */
#ifndef AIGIS_CIPHERS_KERNELS_H
#define AIGIS_CIPHERS_KERNELS_H

#include <stdbool.h>

#include "bytes.h"

enum { BLOCK_BYTES = 16, STREAM_BLOCK_BYTES = 64 };

/* XORs `text` with the ChaCha20 or Salsa20 blocks that start at `state`. The counter is one word,
 * and must not wrap: the longest message has 2^24 + 1 blocks. */
typedef void stream_kernel(const uint32_t state[16], uint8_t *text, size_t length);
enum { CHACHA20_COUNTER = 12, SALSA20_COUNTER = 8 };

/* A number modulo 2^130 - 5 in five limbs of 26 bits. A limb may reach 2^26 + 2^12. */
typedef struct {
  uint32_t limb[5];
} poly1305_number;
/* For each block, sum = (sum + block + 2^128) r. Needs r clamped (RFC 8439, section 2.5). */
typedef void poly1305_kernel(poly1305_number *sum, const poly1305_number *r, const uint8_t *blocks,
                             size_t count);

enum { SM4_ROUNDS = 32 };
/* The key schedule of AES, or of SM4. */
typedef union {
  struct {
    uint8_t round_keys[15][BLOCK_BYTES];
    size_t rounds;
  };
  uint32_t sm4[SM4_ROUNDS];
} block_key;
/* Where a block keeps its 32-bit counter, which wraps without a carry. */
typedef enum { LITTLE_ENDIAN_FIRST, BIG_ENDIAN_LAST } counter_layout;
/* The S-box on each byte of a word. */
typedef uint32_t word_kernel(uint32_t word);
/* XORs `text` with the encryptions of `counter` and its successors. SM4 needs BIG_ENDIAN_LAST. */
typedef void ctr_kernel(const block_key *key, const uint8_t counter[BLOCK_BYTES],
                        counter_layout layout, uint8_t *text, size_t length);

static inline void advance_counter(uint8_t counter[BLOCK_BYTES], counter_layout layout,
                                   uint32_t steps) {
  if (layout == BIG_ENDIAN_LAST)
    put_be32(counter + 12, get_be32(counter + 12) + steps);
  else
    put_le32(counter, get_le32(counter) + steps);
}

/* A polynomial over GF(2). Bit i of the 128-bit number is the coefficient of x^i. */
typedef struct {
  uint64_t low, high;
} gf128;
typedef enum { LITTLE_ENDIAN_BLOCKS, BIG_ENDIAN_BLOCKS } block_order;
/* For each block, sum = (sum + block) key / x^128, modulo x^128 + x^127 + x^126 + x^121 + 1. */
typedef void polyval_kernel(gf128 *sum, const gf128 *key, block_order order, const uint8_t *blocks,
                            size_t count);
/* Adds each product a[i] b[i] of big-endian blocks to `sum`, modulo x^128 + x^7 + x^2 + x + 1. */
typedef void multilinear_kernel(gf128 *sum, const uint8_t *a, const uint8_t *b, size_t count);

static inline gf128 get_gf128(const uint8_t block[BLOCK_BYTES], block_order order) {
  if (order == BIG_ENDIAN_BLOCKS) return (gf128){get_be64(block + 8), get_be64(block)};
  return (gf128){get_le64(block), get_le64(block + 8)};
}

static inline void put_gf128(uint8_t block[BLOCK_BYTES], block_order order, gf128 value) {
  if (order == BIG_ENDIAN_BLOCKS)
    put_be64(block, value.high), put_be64(block + 8, value.low);
  else
    put_le64(block, value.low), put_le64(block + 8, value.high);
}

/* Takes each block through Kuznyechik's round LSX once for each of the 16-byte keys. */
typedef void kuznyechik_kernel(const uint8_t *keys, size_t rounds, uint8_t *blocks, size_t count);

/* A woven kernel runs a hash inside a cipher's rounds, over the input or the output. It needs at
 * least WOVEN_BYTES, takes a multiple of 64 that leaves fewer than that, and says how many. `in`
 * and `out` are the same, or do not overlap. */
enum { WOVEN_BYTES = 512 };
typedef struct {
  uint8_t *out;
  const uint8_t *in;
  size_t length;
  bool hashes_input;
} woven_text;
typedef size_t woven_stream_kernel(const uint32_t state[16], poly1305_number *sum,
                                   const poly1305_number *r, const woven_text *text);
typedef size_t woven_ctr_kernel(const block_key *key, const uint8_t counter[BLOCK_BYTES],
                                counter_layout layout, gf128 *sum, const gf128 *hash_key,
                                const woven_text *text);

/* GCM is big-endian throughout, and GCM-SIV little-endian. */
static inline block_order order_of(counter_layout layout) {
  return layout == BIG_ENDIAN_LAST ? BIG_ENDIAN_BLOCKS : LITTLE_ENDIAN_BLOCKS;
}

typedef struct {
  stream_kernel *chacha20, *salsa20;
  poly1305_kernel *poly1305;
  word_kernel *aes_sub_word, *sm4_sub_word;
  ctr_kernel *aes_ctr, *sm4_ctr;
  polyval_kernel *polyval;
  multilinear_kernel *multilinear;
  kuznyechik_kernel *kuznyechik_few, *kuznyechik_many;
  /* These may be null. */
  woven_stream_kernel *chacha20_poly1305;
  woven_ctr_kernel *aes_polyval, *sm4_polyval;
  /* May be null. A signal or the dynamic linker could later save the registers on the stack. */
  void (*clear_registers)(void);
} cipher_kernels;

stream_kernel chacha20_portable, chacha20_simd, chacha20_avx512;
stream_kernel salsa20_portable, salsa20_simd, salsa20_avx512;
poly1305_kernel poly1305_portable, poly1305_avx2, poly1305_ifma;
word_kernel aes_sub_word_portable, aes_sub_word_simd, aes_sub_word_aesni, aes_sub_word_neon;
ctr_kernel aes_ctr_portable, aes_ctr_simd, aes_ctr_aesni, aes_ctr_vaes, aes_ctr_avx512,
    aes_ctr_neon;
word_kernel sm4_sub_word_portable, sm4_sub_word_simd;
ctr_kernel sm4_ctr_portable, sm4_ctr_simd, sm4_ctr_gfni;
polyval_kernel polyval_portable, polyval_clmul, polyval_vaes, polyval_avx512;
multilinear_kernel multilinear_portable, multilinear_clmul;
kuznyechik_kernel kuznyechik_portable, kuznyechik_simd, kuznyechik_avx512, kuznyechik_clmul;
woven_stream_kernel chacha20_poly1305_avx2;
woven_ctr_kernel aes_polyval_vaes, aes_polyval_avx512, sm4_polyval_vaes;

void clear_registers_avx2(void), clear_registers_avx512(void), clear_registers_neon(void);

/* The fastest kernels that need no more than `features`, a set of `cipher_feature`. */
cipher_kernels choose_cipher_kernels(unsigned features);

#endif
