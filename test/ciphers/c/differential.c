/* Every choice of kernels against the portable one, on random and extreme inputs. Buffers are
 * allocated to size, at odd addresses, so that the sanitizers see any overrun. */
#include <time.h>

#include "ciphers/poly1305.h"
#include "harness.h"

/* All ones a quarter of the time, for the longest carries and for counters about to wrap. */
static void fill_harshly(void *memory, size_t length) {
  fill_random(memory, length);
  if (next_random() % 4 == 0) memset(memory, 0xff, length);
}

static uint8_t *allocate(size_t length) { return (uint8_t *)malloc(length + 1) + 1; }
static void release(uint8_t *bytes) { free(bytes - 1); }

static void compare_jobs(unsigned features, uint8_t *ours, const uint8_t *text, size_t length) {
  cipher_parameters parameters, reference;
  cipher_job job = {next_random() % CIPHER_COUNT, 0, false, &reference, 32, 0, length, NULL};
  if (job.cipher != XSALSA20_POLY1305) job.aad_length = next_random() % MAX_AAD;
  if (job.cipher == AES_GCM || job.cipher == AES_GCM_SIV) job.key_length >>= next_random() % 2;
  if (job.cipher == SM4_GCM) job.key_length = 16;
  uint8_t *aad = allocate(job.aad_length), expected[MAX_TEXT];
  fill_harshly(aad, job.aad_length);
  fill_harshly(&parameters, sizeof parameters);
  reference = parameters;
  cipher_run(&job, aad, memcpy(expected, text, length));

  job.features = features, job.parameters = &parameters;
  cipher_run(&job, aad, memcpy(ours, text, length));
  CHECK_JOB(!memcmp(ours, expected, length) && !memcmp(&parameters, &reference, sizeof reference),
            job);
  job.decrypting = true;
  CHECK_JOB(cipher_run(&job, aad, ours) && !memcmp(ours, text, length), job);
  release(aad);
}

static void compare_poly1305(poly1305_kernel *kernel, const uint8_t *text, size_t count) {
  const uint32_t limit = (1 << 26) + (1 << 12);
  const bool extreme = next_random() % 2;
  uint64_t key[2];
  fill_harshly(key, sizeof key);
  const poly1305_number r =
      poly1305_split(key[0] & 0x0ffffffc0fffffff, key[1] & 0x0ffffffc0ffffffc);
  poly1305_number ours, expected;
  for (int i = 0; i < 5; i++) {
    ours.limb[i] = expected.limb[i] = extreme ? limit : next_random() % limit;
  }
  kernel(&ours, &r, text, count);
  poly1305_portable(&expected, &r, text, count);
  for (int i = 0; i < 5; i++) CHECK(ours.limb[i] <= limit, "Poly1305's bound");
  uint8_t s[BLOCK_BYTES] = {0}, tags[2][BLOCK_BYTES];
  poly1305_tag(tags[0], ours, s);
  poly1305_tag(tags[1], expected, s);
  CHECK(!memcmp(tags[0], tags[1], BLOCK_BYTES), "Poly1305 on %zu blocks", count);
}

static void compare_aes(ctr_kernel *kernel, uint8_t *ours, const uint8_t *text, size_t length) {
  const counter_layout layout = next_random() % 2;
  block_key key = {.rounds = next_random() % 2 ? 10 : 14};
  uint8_t counter[BLOCK_BYTES], expected[MAX_TEXT];
  fill_harshly(key.round_keys, sizeof key.round_keys);
  fill_harshly(counter, sizeof counter);
  advance_counter(counter, layout, 0 - next_random() % 20);
  kernel(&key, counter, layout, memcpy(ours, text, length), length);
  aes_ctr_portable(&key, counter, layout, memcpy(expected, text, length), length);
  CHECK(!memcmp(ours, expected, length), "AES on %zu bytes", length);
}

static void compare_fields(const cipher_kernels *kernels, const uint8_t *text, size_t count) {
  const block_order order = next_random() % 2;
  gf128 key, ours, expected;
  fill_harshly(&key, sizeof key);
  fill_harshly(&ours, sizeof ours);
  expected = ours;
  kernels->polyval(&ours, &key, order, text, count);
  polyval_portable(&expected, &key, order, text, count);
  kernels->multilinear(&ours, text, text + count / 2 * BLOCK_BYTES, count / 2);
  multilinear_portable(&expected, text, text + count / 2 * BLOCK_BYTES, count / 2);
  CHECK(ours.low == expected.low && ours.high == expected.high, "GF(2^128) on %zu blocks", count);
}

static void compare_once(void) {
  const unsigned features = (next_random() | CIPHER_SIMD) & cpu_features();
  const cipher_kernels kernels = choose_cipher_kernels(features);
  const size_t length = next_random() % (next_random() % 2 ? MAX_TEXT : 200);
  uint8_t *text = allocate(length), *ours = allocate(length);
  fill_harshly(text, length);
  compare_jobs(features, ours, text, length);
  compare_poly1305(kernels.poly1305, text, length / BLOCK_BYTES);
  compare_aes(kernels.aes_ctr, ours, text, length);
  compare_fields(&kernels, text, length / BLOCK_BYTES);
  release(text), release(ours);
}

/* A short seeded run; or, with AIGIS_FUZZ_SECONDS, a run that long from a new seed. */
int main(void) {
  const char *seconds = getenv("AIGIS_FUZZ_SECONDS");
  const time_t end = seconds ? time(NULL) + atol(seconds) : 0;
  if (seconds) random_state = (uint64_t)end;
  printf("seed %llu\n", (unsigned long long)random_state);
  fflush(stdout);
  size_t runs = 0;
  for (; runs < 800 || time(NULL) < end; runs++) compare_once();
  printf("%zu comparisons passed\n", runs);
  return 0;
}
