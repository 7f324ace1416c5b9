/* The backend of ../backend.c with hash lanes of 512 bits: eight of Keccak, and sixteen of SM3.
 *
 * No build has this, because no CPU has timed it: Zen 4 runs such vectors as two halves, and older
 * Intel cores slow their clock. To try it, put it in that file's place, add -mavx512bw to its
 * flags, and compile every file with -DAIGIS_WIDE_LANES. */
#include <immintrin.h>

#include "../../common/secret.h"
#include "../../simd/kernels.h"

_Static_assert(MAX_KECCAK_LANES == 8 && MAX_SM3_LANES == 16, "define AIGIS_WIDE_LANES");

typedef uint64_t keccak_word __attribute__((vector_size(64)));
typedef uint32_t sm3_word __attribute__((vector_size(64)));

/* Compilers make one rotation of two shifts, and its count then needs no register. */
static inline keccak_word keccak_rotate(keccak_word x, unsigned n) {
  return x << n | x >> (64 - n);
}
static inline sm3_word sm3_rotate(sm3_word x, unsigned n) { return x << n | x >> (32 - n); }

#include "../../hash/keccak_rounds.h"
#include "../../hash/sm3_rounds.h"

/* A vector is four rows of 16 bytes. Row r is at `offset` in item r * stride. */
static inline __m512i load_rows(const uint8_t *const items[], size_t stride, size_t offset) {
  __m128i rows[4];
  UNROLL for (size_t r = 0; r < 4; r++) memcpy(&rows[r], items[r * stride] + offset, 16);
  const __m512i low = _mm512_castsi256_si512(_mm256_set_m128i(rows[1], rows[0]));
  return _mm512_inserti64x4(low, _mm256_set_m128i(rows[3], rows[2]), 1);
}

static inline void store_rows(uint8_t *const items[], size_t stride, size_t offset, __m512i a) {
  UNROLL for (size_t r = 0; r < 4; r++)
      memcpy(items[r * stride] + offset, (uint8_t *)&a + 16 * r, 16);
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
static inline void transpose(sm3_word w[4]) {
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
    transpose(&words[i]);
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
    transpose(&chain[i]);
    UNROLL for (size_t n = 0; n < 4; n++) store_rows(outs + n, 4, 4 * i, (__m512i)chain[i + n]);
  }
}

static void keccak_lanes(uint64_t *const states[], unsigned count) {
  count > 1 ? keccak_x8(states, count) : serial_keccak(states[0]);
}

static void sm3_lanes(const sm3_lane lanes[], unsigned count) {
  count > 1 ? sm3_x16(lanes, count) : serial_sm3(lanes);
}

/* Twice the stack of ../../avx2/scratch.h, and the registers that vzeroall leaves as they are. */
static void wipe_scratch(hash_suite suite) {
  uint8_t scratch[10240];
  const size_t length = suite == SUITE_SM3 ? sizeof scratch : 6144;
  wipe(scratch + sizeof scratch - length, length);
  __asm__ volatile(".irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n\t"
                   "vpxord %xmm\\n, %xmm\\n, %xmm\\n\n\t"
                   ".endr\n\tvzeroall");
}

const aigis_backend aigis_avx512 = {
    SIMD_KERNELS,
    .hash = {.keccak_lanes = 8,
             .sm3_lanes = 16,
             .keccak = keccak_lanes,
             .sm3 = sm3_lanes,
             .wipe_scratch = wipe_scratch},
};
