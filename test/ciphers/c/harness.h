/* What the test programs share: seeded bytes, and every kind of job on every set of kernels. */
#ifndef AIGIS_TEST_CIPHERS_HARNESS_H
#define AIGIS_TEST_CIPHERS_HARNESS_H

#include <stdio.h>
#include <stdlib.h>

#include "ciphers/cipher.h"
#include "ciphers/kernels.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition, ...)                                                                      \
  do {                                                                                             \
    if (!(condition)) printf(__VA_ARGS__), printf(": %s is false\n", #condition), exit(1);         \
  } while (0)
#define CHECK_JOB(condition, job)                                                                  \
  CHECK(condition, "cipher %u, features %u, decrypting %d, key %zu, aad %zu, text %zu",            \
        (job).cipher, (job).features, (job).decrypting, (job).key_length, (job).aad_length,        \
        (job).text_length)

enum { MAX_TEXT = 2300, MAX_AAD = 300 };

static uint64_t random_state = 7681;

static inline uint32_t next_random(void) {
  random_state = random_state * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(random_state >> 32);
}

static inline void fill_random(void *memory, size_t length) {
  for (size_t i = 0; i < length; i++) ((uint8_t *)memory)[i] = (uint8_t)next_random();
}

#ifdef __aarch64__
/* Those of the CPUs that QEMU emulates. */
static inline unsigned cpu_features(void) { return CIPHER_SIMD | CIPHER_AESNI | CIPHER_CLMUL; }
#else
/* Under valgrind this leaves out AVX-512, which it cannot run. */
static inline unsigned cpu_features(void) {
  if (!__builtin_cpu_supports("avx2")) return 0;
  const bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512ifma") &&
                      __builtin_cpu_supports("gfni");
  /* Every CPU with this has VAES, which clang 14 cannot ask about. */
  const bool vaes = __builtin_cpu_supports("vpclmulqdq");
  return CIPHER_SIMD | (vaes ? CIPHER_VAES : 0) |
         (__builtin_cpu_supports("aes") ? CIPHER_AESNI : 0) |
         (__builtin_cpu_supports("pclmul") ? CIPHER_CLMUL : 0) | (avx512 ? CIPHER_AVX512 : 0);
}
#endif

/* Portable, vectors alone, and all that the CPU has, without AVX-512 and with it: between them
 * they choose every kernel. The lengths reach each kernel's short, partial and repeated paths. */
static inline void each_job(void (*check)(cipher_job job)) {
  static const size_t LENGTHS[] = {0, 1, 48, 127, 600, 1000, MAX_TEXT};
  const unsigned all = cpu_features(),
                 feature_sets[] = {0, all & CIPHER_SIMD, all & ~CIPHER_AVX512, all};
  size_t jobs = 0;
  for (size_t set = 0; set < (all & CIPHER_AVX512 ? 4 : 3); set++) {
    for (uint32_t cipher = 0; cipher < CIPHER_COUNT; cipher++) {
      for (size_t i = 0; i < 2 * COUNT(LENGTHS); i++) {
        const size_t length = LENGTHS[i / 2];
        const size_t aad = cipher == XSALSA20_POLY1305 ? 0 : 1 + length % MAX_AAD;
        const cipher_job job = {cipher, feature_sets[set], false, NULL, 16 << i % 2, aad, length,
                                NULL};
        if (cipher_job_valid(&job)) check(job), jobs++;
      }
    }
  }
  printf("%zu jobs passed\n", jobs);
}

#endif
