/* The cipher kernels alone, in core cycles. Needs AVX2, BMI2, AES-NI and PCLMULQDQ. */
#include <stdio.h>

#include "../cycles.h"
#include "ciphers/cipher.h"
#include "ciphers/kernels.h"

enum { BYTES = 16384, BLOCKS = BYTES / BLOCK_BYTES };

static uint8_t text[BYTES], keys[BYTES];

#define REPORT(units, call, format, ...)                                                           \
  printf("%10.2f  " format "\n", CYCLES(200, 4, call) / (units), __VA_ARGS__)

#define PER_BYTE(kernel, ...) REPORT(BYTES, kernel(__VA_ARGS__), "%s", #kernel)

static void kuznyechik(const char *name, kuznyechik_kernel *kernel) {
  static const size_t COUNTS[] = {1, 2, 3, 4, 32, 64};
  for (size_t i = 0; i < sizeof COUNTS / sizeof *COUNTS; i++) {
    REPORT(1, kernel(keys, 9, text, COUNTS[i]), "%s, %zu blocks", name, COUNTS[i]);
  }
}

static void whole_mgm(const char *name, unsigned features) {
  cipher_parameters parameters = {{0}, {0}, {0}};
  const cipher_job job = {KUZNYECHIK_MGM, features, false, &parameters, 32, 0, BYTES, NULL};
  REPORT(BYTES, cipher_run(&job, NULL, text), "the whole of MGM, %s", name);
}

int main(void) {
  const bool avx512 = __builtin_cpu_supports("avx512ifma") && __builtin_cpu_supports("gfni");
  const bool vaes = __builtin_cpu_supports("vpclmulqdq");
  const woven_text woven = {text, text, BYTES, false};
  const uint32_t state[16] = {0};
  const block_key key = {.rounds = 14};
  poly1305_number sum = {{0}}, r = {{1}};
  gf128 hash = {0}, hash_key = {0};

  puts("Cycles a byte, at 16 KiB");
  PER_BYTE(chacha20_simd, state, text, BYTES);
  PER_BYTE(salsa20_simd, state, text, BYTES);
  PER_BYTE(poly1305_avx2, &sum, &r, text, BLOCKS);
  PER_BYTE(aes_ctr_aesni, &key, keys, BIG_ENDIAN_LAST, text, BYTES);
  PER_BYTE(aes_ctr_simd, &key, keys, BIG_ENDIAN_LAST, text, BYTES);
  PER_BYTE(polyval_clmul, &hash, &hash_key, BIG_ENDIAN_BLOCKS, text, BLOCKS);
  PER_BYTE(sm4_ctr_simd, &key, keys, BIG_ENDIAN_LAST, text, BYTES);
  PER_BYTE(chacha20_poly1305_avx2, state, &sum, &r, &woven);
  if (vaes) {
    PER_BYTE(aes_ctr_vaes, &key, keys, BIG_ENDIAN_LAST, text, BYTES);
    PER_BYTE(polyval_vaes, &hash, &hash_key, BIG_ENDIAN_BLOCKS, text, BLOCKS);
    PER_BYTE(aes_polyval_vaes, &key, keys, BIG_ENDIAN_LAST, &hash, &hash_key, &woven);
    PER_BYTE(sm4_polyval_vaes, &key, keys, BIG_ENDIAN_LAST, &hash, &hash_key, &woven);
  }
  if (avx512) {
    PER_BYTE(chacha20_avx512, state, text, BYTES);
    PER_BYTE(salsa20_avx512, state, text, BYTES);
    PER_BYTE(poly1305_ifma, &sum, &r, text, BLOCKS);
    PER_BYTE(sm4_ctr_gfni, &key, keys, BIG_ENDIAN_LAST, text, BYTES);
  }
  if (avx512 && vaes) {
    PER_BYTE(aes_ctr_avx512, &key, keys, BIG_ENDIAN_LAST, text, BYTES);
    PER_BYTE(polyval_avx512, &hash, &hash_key, BIG_ENDIAN_BLOCKS, text, BLOCKS);
    PER_BYTE(aes_polyval_avx512, &key, keys, BIG_ENDIAN_LAST, &hash, &hash_key, &woven);
  }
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
