/* The kernels that valgrind cannot run keep their data out of the general registers. */
#include "../../support/single_step.h"

#include "harness.h"

/* Kuznyechik takes a whole batch and part of one. The others take two whole steps: what is left
 * over goes to kernels that valgrind does run. */
enum { ROUNDS = 2, BLOCKS = 70, BYTES = 2 * WOVEN_BYTES };

static cipher_kernels kernels;
static struct {
  block_key key;
  gf128 sum, hash_key;
  uint8_t counter[BLOCK_BYTES], text[BLOCKS * BLOCK_BYTES];
} secrets;

static void kuznyechik(void) {
  kernels.kuznyechik_many((const uint8_t *)&secrets.key, ROUNDS, secrets.text, BLOCKS);
}

static void weave_both_ways(woven_ctr_kernel *kernel) {
  for (int hashes_input = 0; hashes_input < 2; hashes_input++) {
    kernel(&secrets.key, secrets.counter, BIG_ENDIAN_LAST, &secrets.sum, &secrets.hash_key,
           &(woven_text){secrets.text, secrets.text, BYTES, hashes_input});
  }
}

static void aes(void) {
  weave_both_ways(kernels.aes_polyval);
  kernels.aes_ctr(&secrets.key, secrets.counter, LITTLE_ENDIAN_FIRST, secrets.text, BYTES);
  kernels.polyval(&secrets.sum, &secrets.hash_key, LITTLE_ENDIAN_BLOCKS, secrets.text,
                  BYTES / BLOCK_BYTES);
}

static void sm4(void) { weave_both_ways(kernels.sm4_polyval); }

static void indexed_load(void) { secrets.text[0] = secrets.text[secrets.text[1]]; }

/* The first call is the dynamic linker's turn. Then the secrets are zeros, ones, and random. */
static bool is_blind(void (*call)(void)) {
  uint64_t hashes[4];
  for (size_t i = 0; i < COUNT(hashes); i++) {
    fill_random(&secrets, sizeof secrets);
    if (i == 1 || i == 2) memset(&secrets, i == 1 ? 0 : 0xff, sizeof secrets);
    secrets.key.rounds = 14;
    if (i == 0)
      call();
    else
      hashes[i] = trace_call(call, NULL, 0, NULL, 0).hash;
  }
  return hashes[1] == hashes[2] && hashes[1] == hashes[3];
}

int main(void) {
  kernels = choose_cipher_kernels(cpu_features());
  CHECK(!is_blind(indexed_load), "a planted leak");
  if (cpu_features() & CIPHER_AVX512) CHECK(is_blind(kuznyechik), "Kuznyechik");
  if (kernels.aes_polyval) CHECK(is_blind(aes), "AES");
  if (kernels.sm4_polyval) CHECK(is_blind(sm4), "SM4");
  puts("the traces agree");
  return 0;
}
