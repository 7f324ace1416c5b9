/* Erasing and programming flash, by RM0090, chapter 3. A word at a time needs 2.7 V or more. */
#include "board.h"
#include "registers.h"

static void begin(uint32_t command) {
  FLASH_ACR &= ~ACR_DCEN;
  if (FLASH_CR & CR_LOCK) FLASH_KEYR = FLASH_KEY_1, FLASH_KEYR = FLASH_KEY_2;
  FLASH_SR = SR_FLASH_ERRORS;
  FLASH_CR = CR_PSIZE_WORD | command;
}

/* The data cache may still hold what was erased, and can be emptied only while it is off. */
static bool finish(void) {
  __asm__ volatile("dsb" ::: "memory");
  while (FLASH_SR & SR_BSY) {
  }
  FLASH_CR = CR_LOCK;
  FLASH_ACR |= ACR_DCRST;
  FLASH_ACR &= ~ACR_DCRST;
  FLASH_ACR |= ACR_DCEN;
  return !(FLASH_SR & SR_FLASH_ERRORS);
}

bool flash_erase(const volatile void *sector) {
  const uint32_t number = ((uintptr_t)sector - FLASH_START) / SMALL_SECTOR_BYTES;
  if (number >= 4) return false;
  begin(CR_SER | number << CR_SNB_SHIFT);
  FLASH_CR |= CR_STRT;
  return finish();
}

bool flash_program(const volatile uint32_t *word, uint32_t value) {
  begin(CR_PG);
  *(volatile uint32_t *)word = value;
  return finish() && *word == value;
}
