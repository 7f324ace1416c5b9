/* Randomness from a seed in flash, mixed with the chip's RNG if it has one. */
#ifndef SEED_H
#define SEED_H

#include "aigis.h"

/* Call it once, after clock_start(). It returns one of aigis.h's codes. */
int seed_start(void);

/* For a session's `random`. */
bool seed_draw(uint8_t *bytes, size_t length);

#endif
