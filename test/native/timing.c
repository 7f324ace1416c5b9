/* Times an operation on two classes of secret input, and prints the z of a sign test.
 *
 * The two runs of a pair are adjacent and in random order, so the machine's drift, which is larger
 * than a small leak, acts on both alike. Without a leak, either class is the slower with
 * probability one half. Each class makes its input by the same steps, through a mask. */
#include <stdio.h>
#include <string.h>
#include <x86intrin.h>

#include "addon/cpu.h"
#include "checks/harness.h"
#include "ciphers/cipher.h"

enum { POOL = 64, TEXT_BYTES = 64 };

/* `mask` is all ones for one class, and zero for the other. */
typedef struct {
  void (*set_up)(void), (*choose)(uint8_t mask), (*run)(void);
} subject;

/* Which KEM, curve or cipher. */
static unsigned id;

static void random_or_zero(uint8_t *out, size_t length, uint8_t mask) {
  for (size_t i = 0; i < length; i++) out[i] = random_word() & mask;
}

/* Valid ciphertexts, and ones that are rejected for their first bytes. */
static arena_layout a;
static uint8_t pool[POOL][MAX_CIPHER_TEXT_BYTES];

static void make_cipher_texts(void) {
  run_tested(&a, OP_KEYGEN, id, 1);
  for (size_t i = 0; i < POOL; i++) {
    random_bytes(a.seeds, SEED_BYTES);
    run_tested(&a, OP_ENCAPSULATE, id, 1);
    memcpy(pool[i], a.cipher_texts, sizeof pool[i]);
  }
}

static void choose_cipher_text(uint8_t mask) {
  memcpy(a.cipher_texts, pool[random_word() % POOL], sizeof pool[0]);
  a.cipher_texts[random_word() % 8] ^= mask & 1;
}

static void decapsulate(void) { run_tested(&a, OP_DECAPSULATE, id, 1); }

/* Random scalars, and one whose digits are nearly all alike. Each multiplies both kinds of point.
 */
static uint8_t scalar[SCALAR_BYTES], point[CURVE_MAX_POINT_BYTES], products[2][sizeof point];

static void make_point(void) {
  random_bytes(scalar, sizeof scalar);
  tested_curves[id].multiply(&(curve_job){point, scalar, NULL}, 1);
}

static void choose_scalar(uint8_t mask) {
  random_or_zero(scalar, sizeof scalar, mask);
  scalar[sizeof scalar - 1] |= 1;
}

static void multiply(void) {
  const curve_job jobs[] = {{products[0], scalar, NULL}, {products[1], scalar, point}};
  tested_curves[id].multiply(jobs, 2);
}

/* Random keys and texts, and zeros. */
static cipher_parameters parameters, sealed_with;
static uint8_t text[TEXT_BYTES], sealed[TEXT_BYTES];
static cipher_job job = {.parameters = &parameters, .key_length = 32, .text_length = TEXT_BYTES};

static void run_cipher(void) { cipher_run(&job, text, text); }

static void make_job(void) {
  const cpu_features cpu = detect_cpu();
  const unsigned simd = CIPHER_SIMD | cpu.aes * CIPHER_AESNI | cpu.pclmulqdq * CIPHER_CLMUL |
                        (cpu.vaes && cpu.vpclmulqdq) * CIPHER_VAES;
  const bool wide = tested_curves == curves_ifma && cpu.avx512bw && cpu.gfni;
  job.cipher = id;
  job.features = tested == &aigis_portable ? 0 : simd | wide * CIPHER_AVX512;
  if (!cipher_job_valid(&job)) job.key_length = 16;
  REQUIRE(cipher_job_valid(&job));
}

static void choose_key(uint8_t mask) {
  random_or_zero(parameters.key, sizeof parameters.key, mask),
      random_or_zero(text, sizeof text, mask);
}

/* Tags that are wrong in their first byte, and in their last. */
static void seal(void) {
  make_job(), choose_key(0xff), run_cipher();
  sealed_with = parameters, memcpy(sealed, text, sizeof text);
  job.decrypting = true;
}

static void choose_tag(uint8_t mask) {
  parameters = sealed_with, memcpy(text, sealed, sizeof text);
  parameters.tag[0] ^= mask & 1, parameters.tag[CIPHER_TAG_BYTES - 1] ^= ~mask & 1;
}

/* The order is that of SUBJECTS in timing.ts. */
static const subject SUBJECTS[] = {
    {make_cipher_texts, choose_cipher_text, decapsulate},
    {make_point, choose_scalar, multiply},
    {make_job, choose_key, run_cipher},
    {seal, choose_tag, run_cipher},
};

static __attribute__((noinline)) int64_t ticks_of(const subject *s, uint8_t mask) {
  s->choose(mask);
  _mm_mfence(), _mm_lfence();
  const uint64_t start = __rdtsc();
  _mm_lfence();
  s->run();
  _mm_lfence();
  return (int64_t)(__rdtsc() - start);
}

/* Reads a subject, an id and a number of pairs. Ties count for neither class. */
CHECK(timing) {
  uint32_t in[3];
  REQUIRE(host_read(in, sizeof in) == sizeof in);
  const subject *s = &SUBJECTS[in[0]];
  id = in[1];
  s->set_up();

  int64_t lead = 0, unequal = 0;
  for (uint32_t pair = 0; pair < in[2]; pair++) {
    const uint8_t first = (uint8_t)-(random_word() & 1);
    const int64_t earlier = ticks_of(s, first), later = ticks_of(s, (uint8_t)~first);
    const int sign = (earlier > later) - (earlier < later);
    lead += sign * (2 * (first & 1) - 1), unequal += sign * sign;
  }
  printf("%.2f", (double)lead / __builtin_sqrt((double)unequal));
}
