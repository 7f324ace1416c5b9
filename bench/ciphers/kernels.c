/* The cipher kernels alone, in core cycles. Needs AVX2, AES-NI and PCLMULQDQ. */
#define _POSIX_C_SOURCE 199309L
#include <stdio.h>
#include <time.h>

#include "ciphers/cipher.h"
#include "ciphers/kernels.h"

enum { BYTES = 16384, BLOCKS = BYTES / BLOCK_BYTES, TRIES = 200 };

static uint8_t text[BYTES], keys[BYTES];

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* Each product waits 3 cycles for the one before it. */
static void spin(int cycles) {
  uint64_t x = 3;
  for (; cycles > 0; cycles -= 3) __asm__ volatile("imul %0, %0" : "+r"(x));
}

/* The best time of `call`, in cycles for each of its `units`. */
#define REPORT(units, call, ...)                                                                   \
  do {                                                                                             \
    double best = 1e18, clock = 1e18;                                                              \
    for (int try = 0; try < TRIES; try++) {                                                        \
      const double start = now();                                                                  \
      spin(30000);                                                                                 \
      const double middle = now();                                                                 \
      for (int repeat = 0; repeat < 4; repeat++) call;                                             \
      const double end = now();                                                                    \
      if (middle - start < clock) clock = middle - start;                                          \
      if (end - middle < best) best = end - middle;                                                \
    }                                                                                              \
    printf("%10.2f  ", best / 4 / clock * 30000 / (units));                                        \
    printf(__VA_ARGS__);                                                                           \
    printf("\n");                                                                                  \
  } while (0)

#define PER_BYTE(kernel, ...) REPORT(BYTES, kernel(__VA_ARGS__), #kernel)

static void kuznyechik(const char *name, kuznyechik_kernel *kernel) {
  static const size_t COUNTS[] = {1, 2, 3, 4, 32, 64};
  for (size_t i = 0; i < sizeof COUNTS / sizeof *COUNTS; i++) {
    REPORT(1, kernel(keys, 9, text, COUNTS[i]), "%s, %zu blocks", name, COUNTS[i]);
  }
}

static void whole_mgm(const char *name, unsigned features) {
  cipher_parameters parameters = {{0}, {0}, {0}};
  const cipher_job job = {KUZNYECHIK_MGM, features, false, &parameters, 32, 0, BYTES};
  REPORT(BYTES, cipher_run(&job, NULL, text), "the whole of MGM, %s", name);
}

int main(void) {
  const bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("gfni");
  const uint32_t state[16] = {0};
  const aes_key key = {.rounds = 14};
  poly1305_number sum = {{0}}, r = {{1}};
  gf128 hash = {0}, hash_key = {0};

  puts("Cycles a byte, at 16 KiB");
  PER_BYTE(chacha20_simd, state, text, BYTES);
  PER_BYTE(salsa20_simd, state, text, BYTES);
  PER_BYTE(poly1305_avx2, &sum, &r, text, BLOCKS);
  PER_BYTE(aes_ctr_aesni, &key, keys, BIG_ENDIAN_LAST, text, BYTES);
  PER_BYTE(aes_ctr_simd, &key, keys, BIG_ENDIAN_LAST, text, BYTES);
  PER_BYTE(polyval_clmul, &hash, &hash_key, BIG_ENDIAN_BLOCKS, text, BLOCKS);
  PER_BYTE(polyval_portable, &hash, &hash_key, BIG_ENDIAN_BLOCKS, text, BLOCKS);
  PER_BYTE(multilinear_clmul, &hash, keys, text, BLOCKS);
  whole_mgm("AVX2", CIPHER_SIMD | CIPHER_CLMUL);
  if (avx512) whole_mgm("AVX-512", CIPHER_SIMD | CIPHER_CLMUL | CIPHER_AVX512);

  puts("Cycles for Kuznyechik's nine rounds");
  kuznyechik("carry-less multiplication", kuznyechik_clmul);
  kuznyechik("byte shuffles", kuznyechik_simd);
  if (avx512) kuznyechik("byte shuffles with AVX-512 and GFNI", kuznyechik_avx512);
  return 0;
}
