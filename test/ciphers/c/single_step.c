/* Kuznyechik's widest kernel keeps its data out of the general registers. */
#include "../../support/single_step.h"

#include "harness.h"

/* A whole batch and part of one. */
enum { ROUNDS = 2, BLOCKS = 70 };

static uint8_t keys[ROUNDS * BLOCK_BYTES], blocks[BLOCKS * BLOCK_BYTES];

static bool is_blind(kuznyechik_kernel *kernel) {
  kernel(keys, ROUNDS, blocks, BLOCKS); /* The dynamic linker's turn. */
  uint64_t hashes[4];
  for (size_t i = 0; i < COUNT(hashes); i++) {
    fill_random(keys, sizeof keys), fill_random(blocks, sizeof blocks);
    if (i < 2) memset(keys, 0, sizeof keys), memset(blocks, i ? 0xff : 0, sizeof blocks);
    hashes[i] = trace_call((void (*)(void))kernel, keys, ROUNDS, blocks, BLOCKS).hash;
    if (hashes[i] != hashes[0]) return false;
  }
  return true;
}

static void indexed_load(const uint8_t *table, size_t rounds, uint8_t *bytes, size_t count) {
  bytes[count] = table[bytes[rounds] % BLOCK_BYTES];
}

int main(void) {
  CHECK(!is_blind(indexed_load), "a planted leak");
  CHECK(is_blind(choose_cipher_kernels(cpu_features()).kuznyechik_many), "Kuznyechik");
  puts("the traces agree");
  return 0;
}
