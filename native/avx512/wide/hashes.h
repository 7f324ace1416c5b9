/* Eight Keccak states at once, and sixteen SM3 compressions. */
#include "../../backend.h"
#include "../../common/avx512.h"
#include "vec.h"

typedef vec_u64 keccak_word;
typedef vec_u32 sm3_word;

/* Compilers make one rotation of two shifts, and its count then needs no register. */
static inline keccak_word keccak_rotate(keccak_word x, unsigned n) {
  return x << n | x >> (64 - n);
}
static inline sm3_word sm3_rotate(sm3_word x, unsigned n) { return x << n | x >> (32 - n); }

#include "../../hash/keccak_rounds.h"
#include "../../hash/sm3_rounds.h"

/* Row r of a vector is the 16 bytes at `offset` in item r * stride. */
static ALWAYS_INLINE __m512i load_rows(const uint8_t *const items[], size_t stride, size_t offset) {
  return (__m512i)vec_of_rows(items[0] + offset, items[stride] + offset, items[2 * stride] + offset,
                              items[3 * stride] + offset);
}

static ALWAYS_INLINE void store_rows(uint8_t *const items[], size_t stride, size_t offset,
                                     __m512i a) {
  vec_to_rows(items[0] + offset, items[stride] + offset, items[2 * stride] + offset,
              items[3 * stride] + offset, (vec)a);
}

/* States move in pairs of words, and the last pair overlaps the one before. A spare lane repeats
 * the first, and so stores the same result again. */
static void keccak_x8(uint64_t *const states[], unsigned count) {
  uint8_t *lanes[8];
  keccak_word state[25];
  UNROLL for (unsigned i = 0; i < 8; i++) lanes[i] = (uint8_t *)states[i < count ? i : 0];
  UNROLL for (size_t pair = 0; pair < 13; pair++) {
    const size_t i = pair < 12 ? 2 * pair : 23;
    const __m512i even = load_rows((const uint8_t **)lanes, 2, 8 * i);
    const __m512i odd = load_rows((const uint8_t **)lanes + 1, 2, 8 * i);
    state[i] = (keccak_word)_mm512_unpacklo_epi64(even, odd);
    state[i + 1] = (keccak_word)_mm512_unpackhi_epi64(even, odd);
  }
  keccak_permute(state);
  UNROLL for (size_t pair = 0; pair < 13; pair++) {
    const size_t i = pair < 12 ? 2 * pair : 23;
    const __m512i first = (__m512i)state[i], second = (__m512i)state[i + 1];
    store_rows(lanes, 2, 8 * i, _mm512_unpacklo_epi64(first, second));
    store_rows(lanes + 1, 2, 8 * i, _mm512_unpackhi_epi64(first, second));
  }
}

/* Transposes the 4 by 4 words in each row, and swaps their byte order. It undoes itself. */
static inline void transpose_words(sm3_word w[4]) {
  const __m512i swap = _mm512_set4_epi32(0x0c0d0e0f, 0x08090a0b, 0x04050607, 0x00010203);
  __m512i pairs[4];
  UNROLL for (size_t i = 0; i < 4; i += 2) {
    pairs[i] = _mm512_unpacklo_epi32((__m512i)w[i], (__m512i)w[i + 1]);
    pairs[i + 1] = _mm512_unpackhi_epi32((__m512i)w[i], (__m512i)w[i + 1]);
  }
  UNROLL for (size_t i = 0; i < 2; i++) {
    w[2 * i] = (sm3_word)_mm512_shuffle_epi8(_mm512_unpacklo_epi64(pairs[i], pairs[i + 2]), swap);
    w[2 * i + 1] =
        (sm3_word)_mm512_shuffle_epi8(_mm512_unpackhi_epi64(pairs[i], pairs[i + 2]), swap);
  }
}

static inline void load_words(sm3_word *words, size_t count, const uint8_t *const in[16]) {
  for (size_t i = 0; i < count; i += 4) {
    UNROLL for (size_t n = 0; n < 4; n++) words[i + n] = (sm3_word)load_rows(in + n, 4, 4 * i);
    transpose_words(&words[i]);
  }
}

static void sm3_x16(const sm3_lane lanes[], unsigned count) {
  const uint8_t *chains[16], *blocks[16];
  uint8_t *outs[16];
  UNROLL for (unsigned i = 0; i < 16; i++) {
    const sm3_lane *lane = &lanes[i < count ? i : 0];
    chains[i] = lane->chain, blocks[i] = lane->block, outs[i] = lane->out;
  }

  sm3_word chain[8], w[68];
  load_words(chain, 8, chains);
  load_words(w, 16, blocks);
  sm3_compress(chain, w);
  UNROLL for (size_t i = 0; i < 8; i += 4) {
    transpose_words(&chain[i]);
    UNROLL for (size_t n = 0; n < 4; n++) store_rows(outs + n, 4, 4 * i, (__m512i)chain[i + n]);
  }
}

/* What fits in 256 bits runs there, where an Intel core has one more port. */
static void keccak_lanes(uint64_t *const states[], unsigned count) {
  (count > 4 ? keccak_x8 : aigis_avx512.hash.keccak)(states, count);
}

static void sm3_lanes(const sm3_lane lanes[], unsigned count) {
  (count > 8 ? sm3_x16 : aigis_avx512.hash.sm3)(lanes, count);
}

/* As ../../avx2/scratch.h, where SM3 has 68 of these vectors. Keccak stays in registers. */
static void wipe_scratch(hash_suite suite) {
  uint8_t scratch[8192];
  const size_t length = suite == SUITE_SM3 ? sizeof scratch : 3072;
  wipe(scratch + sizeof scratch - length, length);
  clear_upper_registers();
  _mm256_zeroall();
}
