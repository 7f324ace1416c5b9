/* Every choice of kernels against the portable one, on random and extreme inputs. Buffers are
 * allocated to size, at odd addresses, so that the sanitizers see any overrun. */
#include <time.h>

#include "ciphers/poly1305.h"
#include "harness.h"

/* It is plain C, so its bounds can be reached from here. */
#include "../../../wasm/ciphers/poly1305.c"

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
  job.source = text;
  if (next_random() % 2) job.source = NULL, memcpy(ours, text, length);
  cipher_run(&job, aad, ours);
  CHECK_JOB(!memcmp(ours, expected, length) && !memcmp(&parameters, &reference, sizeof reference),
            job);

  /* The plaintext lands on its ciphertext, or across it from either side, or apart from it. */
  static uint8_t room[3 * MAX_TEXT];
  uint8_t *opened = room + (next_random() % 4 ? next_random() % (2 * MAX_TEXT) : MAX_TEXT);
  job.decrypting = true, job.source = memcpy(room + MAX_TEXT, ours, length);
  CHECK_JOB(cipher_run(&job, aad, opened) && !memcmp(opened, text, length), job);
  release(aad);
}

enum { LIMB_LIMIT = (1 << 26) + (1 << 12) };

static void draw_poly1305(poly1305_number *sum, poly1305_number *r) {
  uint64_t key[2];
  fill_harshly(key, sizeof key);
  *r = poly1305_split(key[0] & 0x0ffffffc0fffffff, key[1] & 0x0ffffffc0ffffffc);
  const bool extreme = next_random() % 2;
  for (int i = 0; i < 5; i++) sum->limb[i] = extreme ? LIMB_LIMIT : next_random() % LIMB_LIMIT;
}

static bool same_sums(poly1305_number ours, poly1305_number expected) {
  for (int i = 0; i < 5; i++) CHECK(ours.limb[i] <= LIMB_LIMIT, "Poly1305's bound");
  uint8_t s[BLOCK_BYTES] = {0}, tags[2][BLOCK_BYTES];
  poly1305_tag(tags[0], ours, s);
  poly1305_tag(tags[1], expected, s);
  return !memcmp(tags[0], tags[1], BLOCK_BYTES);
}

static void compare_poly1305(poly1305_kernel *kernel, const uint8_t *text, size_t count) {
  poly1305_number r, ours, expected;
  draw_poly1305(&ours, &r);
  expected = ours;
  kernel(&ours, &r, text, count);
  poly1305_portable(&expected, &r, text, count);
  CHECK(same_sums(ours, expected), "Poly1305 on %zu blocks", count);
}

static void compare_chacha20(const cipher_kernels *kernels, const woven_text *text) {
  const size_t length = text->length;
  uint32_t state[16];
  uint8_t expected[MAX_TEXT];
  fill_harshly(state, sizeof state);
  state[CHACHA20_COUNTER] %= 1 << 24;
  chacha20_portable(state, memcpy(expected, text->in, length), length);
  kernels->chacha20(state, memcpy(text->out, text->in, length), length);
  CHECK(!memcmp(text->out, expected, length), "ChaCha20 on %zu bytes", length);
  if (!kernels->chacha20_poly1305 || length < WOVEN_BYTES) return;

  poly1305_number r, sum, expected_sum;
  draw_poly1305(&sum, &r);
  expected_sum = sum;
  memset(text->out, 0, length);
  const size_t done = kernels->chacha20_poly1305(state, &sum, &r, text);
  poly1305_portable(&expected_sum, &r, text->hashes_input ? text->in : expected,
                    done / BLOCK_BYTES);
  CHECK(length - done < WOVEN_BYTES && !memcmp(text->out, expected, done) &&
            same_sums(sum, expected_sum),
        "ChaCha20 with Poly1305 on %zu bytes", length);
}

/* The counter wraps within the text a quarter of the time. */
static void compare_ctr(ctr_kernel *kernel, woven_ctr_kernel *woven, ctr_kernel *portable,
                        counter_layout layout, const woven_text *text) {
  const size_t length = text->length;
  block_key key = {.rounds = next_random() % 2 ? 10 : 14};
  uint8_t counter[BLOCK_BYTES], expected[MAX_TEXT];
  fill_harshly(key.round_keys, sizeof key.round_keys);
  fill_harshly(counter, sizeof counter);
  advance_counter(counter, layout, 0 - next_random() % (1 + length / BLOCK_BYTES));
  portable(&key, counter, layout, memcpy(expected, text->in, length), length);
  kernel(&key, counter, layout, memcpy(text->out, text->in, length), length);
  CHECK(!memcmp(text->out, expected, length), "Counter mode on %zu bytes", length);
  if (!woven || length < WOVEN_BYTES) return;

  gf128 hash_key, sum, expected_sum;
  fill_harshly(&hash_key, sizeof hash_key);
  fill_harshly(&sum, sizeof sum);
  expected_sum = sum;
  memset(text->out, 0, length);
  const size_t done = woven(&key, counter, layout, &sum, &hash_key, text);
  polyval_portable(&expected_sum, &hash_key, order_of(layout),
                   text->hashes_input ? text->in : expected, done / BLOCK_BYTES);
  CHECK(length - done < WOVEN_BYTES && !memcmp(text->out, expected, done) &&
            !memcmp(&sum, &expected_sum, sizeof sum),
        "Counter mode with POLYVAL on %zu bytes", length);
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
  /* Each feature three times in four, since some kernels need several. */
  const unsigned some = next_random(), features = (some | some >> 8 | CIPHER_SIMD) & cpu_features();
  const cipher_kernels kernels = choose_cipher_kernels(features);
  const size_t length = next_random() % (next_random() % 2 ? MAX_TEXT : 200);
  uint8_t *text = allocate(length), *ours = allocate(length);
  fill_harshly(text, length);
  compare_jobs(features, ours, text, length);
  compare_poly1305(kernels.poly1305, text, length / BLOCK_BYTES);
  compare_poly1305(poly1305_wasm, text, length / BLOCK_BYTES);
  const woven_text texts = {ours, text, length, next_random() % 2};
  compare_chacha20(&kernels, &texts);
  compare_ctr(kernels.aes_ctr, kernels.aes_polyval, aes_ctr_portable, next_random() % 2, &texts);
  compare_ctr(kernels.sm4_ctr, kernels.sm4_polyval, sm4_ctr_portable, BIG_ENDIAN_LAST, &texts);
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
