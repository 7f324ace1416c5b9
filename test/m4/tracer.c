/* Unicorn hooks that fold every executed address and every memory access into one digest. */
#include <stdint.h>

static void fold(uint64_t *digest, uint64_t event) {
  *digest = (*digest ^ event) * 0x9e3779b97f4a7c15;
  *digest ^= *digest >> 32;
}

void on_code(void *emulator, uint64_t address, uint32_t size, uint64_t *digest) {
  (void)emulator, (void)size;
  fold(digest, address);
}

void on_memory(void *emulator, int kind, uint64_t address, int size, int64_t value,
               uint64_t *digest) {
  (void)emulator, (void)value;
  fold(digest, address | (uint64_t)size << 32 | (uint64_t)kind << 40);
}
