/* The kernels that valgrind cannot run keep their data out of the general registers. */
#include "../../support/single_step.h"

#include "harness.h"

/* Kuznyechik takes a whole batch and part of one. The others take whole steps: what is left
 * over goes through code that valgrind does run. */
enum { ROUNDS = 2, BLOCKS = 70, BYTES = 2 * WOVEN_BYTES, LONGEST = 2 * BYTES };

static cipher_kernels kernels;
static struct {
  block_key key;
  gf128 sum, hash_key;
  uint32_t state[16];
  poly1305_number poly1305_sum, r;
  uint8_t counter[BLOCK_BYTES], text[LONGEST];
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

/* Each length takes a path of its own: by rows, by lanes, and by two sets of lanes. */
static void unwoven(void) {
  static const size_t LENGTHS[] = {256, BYTES, LONGEST};
  for (size_t i = 0; i < COUNT(LENGTHS); i++) {
    secrets.state[CHACHA20_COUNTER] = secrets.state[SALSA20_COUNTER] = 1; /* they are public */
    kernels.chacha20(secrets.state, secrets.text, LENGTHS[i]);
    kernels.salsa20(secrets.state, secrets.text, LENGTHS[i]);
    if (i < 2)
      kernels.sm4_ctr(&secrets.key, secrets.counter, BIG_ENDIAN_LAST, secrets.text, LENGTHS[i]);
  }
  kernels.poly1305(&secrets.poly1305_sum, &secrets.r, secrets.text, BYTES / BLOCK_BYTES);
}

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
  kernels = choose_cipher_kernels(cpu_features() & ~CIPHER_AVX512);
  CHECK(!is_blind(indexed_load), "a planted leak");
  if (kernels.aes_polyval) CHECK(is_blind(aes), "AES");
  if (kernels.sm4_polyval) CHECK(is_blind(sm4), "SM4");
  if (cpu_features() & CIPHER_AVX512) {
    kernels = choose_cipher_kernels(cpu_features());
    CHECK(is_blind(kuznyechik), "Kuznyechik");
    CHECK(is_blind(unwoven), "ChaCha20, Salsa20, SM4 and Poly1305 in 512 bits");
    if (kernels.aes_polyval) CHECK(is_blind(aes), "AES in 512 bits");
  }
  puts("the traces agree");
  return 0;
}
