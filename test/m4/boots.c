/* A board whose seed is in flash that is erased, and then programmed, a byte at a time. */
#include <string.h>

#include "aigis.h"

enum { SLOT = AIGIS_RANDOM_SLOT_BYTES };

/* random.test.ts has the same fields. */
typedef struct {
  uint8_t slots[2][SLOT];
  uint8_t steps;      /* until the power fails, in the middle of a byte */
  uint8_t lies;       /* a write that has failed says that it has not */
  uint8_t unreadable; /* a bit for each slot */
  uint8_t draws;      /* how many of `hardware` there are, with 0 for no RNG */
  uint8_t hardware[4][32];
} board;

static board *powered;
static unsigned drawn;
static bool dead;
static aigis_random generator;

static bool read_slot(unsigned slot, uint8_t bytes[SLOT], void *user) {
  const board *b = user;
  memcpy(bytes, b->slots[slot], SLOT);
  return !(b->unreadable >> slot & 1);
}

static bool write_slot(unsigned slot, const uint8_t bytes[SLOT], void *user) {
  board *b = user;
  for (unsigned step = 0; step < 2 * SLOT && !dead; step++) {
    dead = b->steps-- == 0;
    const uint8_t reached = dead ? 0x0f : 0xff;
    if (step < SLOT)
      b->slots[slot][step] |= reached;
    else
      b->slots[slot][step - SLOT] &= bytes[step - SLOT] | ~reached;
  }
  return !dead || b->lies;
}

static bool hardware(uint8_t *bytes, size_t length) {
  if (drawn == powered->draws || length != 32) return false;
  memcpy(bytes, powered->hardware[drawn++], length);
  return true;
}

static const aigis_random_options *power_on(board *b) {
  static aigis_random_options options;
  powered = b, drawn = 0, dead = false;
  options = (aigis_random_options){read_slot, write_slot, b, b->draws ? hardware : NULL};
  return &options;
}

int provision(board *b, const uint8_t *seed) { return aigis_random_install(power_on(b), seed); }

/* It draws even after a failure, as careless firmware would. `results` gets each draw's. */
int boot(board *b, uint8_t *out, size_t length, size_t draws, int8_t *results) {
  const int started = aigis_random_start(&generator, power_on(b));
  for (size_t i = 0; i < draws; i++)
    results[i] = (int8_t)aigis_random_fill(&generator, out + i * length, length);
  return started;
}

/* Gives both results, with the reading callback left out, or else the writing one. */
void lack_callback(board *b, bool reading, int8_t results[2]) {
  aigis_random_options options = *power_on(b);
  if (reading)
    options.read = NULL;
  else
    options.write = NULL;
  results[0] = (int8_t)aigis_random_install(&options, b->slots[0]);
  results[1] = (int8_t)aigis_random_start(&generator, &options);
}

/* The library's functions alone, for the tracer. */
int start_only(board *b) { return aigis_random_start(&generator, power_on(b)); }
int fill_only(board *b, uint8_t *out, size_t length) {
  powered = b;
  return aigis_random_fill(&generator, out, length);
}
