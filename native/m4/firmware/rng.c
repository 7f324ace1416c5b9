/* The hardware RNG, with the checks of RM0090, chapter 24. */
#include <string.h>

#include "board.h"
#include "chips.h"
#include "registers.h"

enum { FAULTS = SR_CECS | SR_SECS | SR_CEIS | SR_SEIS };

/* SEIS and CEIS latch, so reading them after the word also covers a fault during the read. */
static bool next_word(uint32_t *word) {
  if (!wait_for(&RNG_SR, SR_DRDY, SR_DRDY)) return false;
  *word = RNG_DR;
  return !(RNG_SR & FAULTS);
}

/* The first word is only compared. Two equal words in a row fail, as FIPS 140-2 asks. */
static bool draw(uint8_t *bytes, size_t length) {
  uint32_t previous, word, all_differ = 1;
  if (!next_word(&previous)) return false;
  for (size_t i = 0; i < length; i += sizeof word, previous = word) {
    if (!next_word(&word)) return false;
    const uint32_t difference = word ^ previous;
    all_differ &= (difference | (0 - difference)) >> 31;
    memcpy(bytes + i, &word, sizeof word);
  }
  return all_differ;
}

bool rng_present(void) {
  const chip *chip = this_chip();
  return chip && chip->has_rng && RCC_CR & CR_PLLRDY; /* the PLL is its only clock */
}

/* Each call restarts the generator, which is also how it recovers from a seed error. */
bool rng_fill(uint8_t *bytes, size_t length) {
  bool healthy = rng_present();
  if (healthy) {
    enable_clock(&RCC_AHB2ENR, AHB2ENR_RNG);
    RNG_SR = 0;
    (void)RNG_DR; /* a word left from the last call must not pass for the first one */
    RNG_CR = CR_RNGEN;
    healthy = draw(bytes, length);
    RNG_CR = 0;
  }
  if (!healthy) memset(bytes, 0, length);
  return healthy;
}
