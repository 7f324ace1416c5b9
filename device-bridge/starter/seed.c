/* Each of the generator's two slots is a sector of flash. A sector lasts about 10,000 erases, so it
 * is used as a row of 341 cells: a write zeroes the current cell, and programs the next. */
#include "seed.h"

#include "board.h"

enum { CELL_WORDS = AIGIS_RANDOM_SLOT_BYTES / 4, SEED_WORDS = AIGIS_RANDOM_SEED_BYTES / 4 };
enum { SECTOR_WORDS = SMALL_SECTOR_BYTES / 4, CELLS = SECTOR_WORDS / CELL_WORDS };
#define ERASED 0xffffffffu

typedef const volatile uint32_t flash_word;

/* storage.S puts them in the image. */
extern flash_word slots[2][SECTOR_WORDS], first_seed[SEED_WORDS];

static aigis_random generator;

static size_t cells_used(flash_word *sector) {
  size_t words = CELLS * CELL_WORDS;
  while (words > 0 && sector[words - 1] == ERASED) words--;
  return (words + CELL_WORDS - 1) / CELL_WORDS;
}

static bool zero(flash_word *words, size_t count) {
  bool done = true;
  for (size_t i = 0; i < count; i++) done &= words[i] == 0 || flash_program(&words[i], 0);
  return done;
}

static bool read_slot(unsigned slot, uint8_t bytes[AIGIS_RANDOM_SLOT_BYTES], void *user) {
  (void)user;
  const size_t used = cells_used(slots[slot]);
  if (used == 0) return false;
  const volatile uint8_t *cell = (const volatile uint8_t *)&slots[slot][(used - 1) * CELL_WORDS];
  for (size_t i = 0; i < AIGIS_RANDOM_SLOT_BYTES; i++) bytes[i] = cell[i];
  return true;
}

static bool write_slot(unsigned slot, const uint8_t bytes[AIGIS_RANDOM_SLOT_BYTES], void *user) {
  (void)user;
  flash_word *sector = slots[slot];
  size_t used = cells_used(sector);
  if (used > 0 && !zero(&sector[(used - 1) * CELL_WORDS], CELL_WORDS)) return false;
  if (used == CELLS) {
    if (!flash_erase(sector)) return false;
    used = 0;
  }
  for (size_t i = 0; i < CELL_WORDS; i++, bytes += 4) {
    const uint32_t word = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    if (!flash_program(&sector[used * CELL_WORDS + i], word)) return false;
  }
  return true;
}

/* The image's own seed serves once, and is gone before there is any output. */
int seed_start(void) {
  const aigis_random_options options = {
      .read = read_slot, .write = write_slot, .hardware = rng_present() ? rng_fill : NULL};
  int result = aigis_random_start(&generator, &options);
  if (result == AIGIS_NO_SEED) {
    result = aigis_random_install(&options, (const uint8_t *)first_seed);
    if (result == AIGIS_OK) result = aigis_random_start(&generator, &options);
  }
  if (result != AIGIS_OK || zero(first_seed, SEED_WORDS)) return result;
  aigis_random_destroy(&generator);
  return AIGIS_SEED_NOT_STORED;
}

bool seed_draw(uint8_t *bytes, size_t length) {
  return aigis_random_fill(&generator, bytes, length) == AIGIS_OK;
}
