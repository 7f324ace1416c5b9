#include "board.h"
#include "registers.h"

enum { MHZ = 1000000, USER_BUTTON = 0 /* PA0, high while pressed */ };

typedef struct {
  uint32_t pll, buses, wait_states;
  clocks result;
} speed;

/* The core gets 8 MHz / M * N / P, and the RNG 8 MHz / M * N / Q = 48 MHz. APB1 takes at most
 * 42 MHz and APB2 84. At 3 V, flash needs a wait state for each 30 MHz after the first. */
static const speed FULL_SPEED = {
    PLLCFGR_FACTORS(8, 336, 2, 7), CFGR_APB1_BY_4 | CFGR_APB2_BY_2, 5, {168 * MHZ, 42 * MHZ}};

/* Published cycle counts use this one, because it has no wait states. */
static const speed BENCHMARK_SPEED = {PLLCFGR_FACTORS(8, 192, 8, 4), 0, 0, {24 * MHZ, 24 * MHZ}};

static const clocks INTERNAL_OSCILLATOR = {16 * MHZ, 16 * MHZ};

/* Flash and the buses slow down before the core speeds up. The regulator resets to the scale that
 * 168 MHz needs. */
static bool switch_to_pll(const speed *to) {
  RCC_PLLCFGR = (RCC_PLLCFGR & ~PLLCFGR_FIELDS) | PLLCFGR_HSE | to->pll;
  RCC_CR |= CR_PLLON;
  if (!wait_for(&RCC_CR, CR_PLLRDY, CR_PLLRDY)) return false;
  FLASH_ACR = ACR_PRFTEN | ACR_ICEN | ACR_DCEN | to->wait_states;
  if (!wait_for(&FLASH_ACR, ACR_LATENCY, to->wait_states)) return false;
  RCC_CFGR = to->buses;
  RCC_CFGR = to->buses | CFGR_SW_PLL;
  return wait_for(&RCC_CFGR, CFGR_SWS, CFGR_SWS_PLL);
}

clocks clock_start(void) {
  enable_clock(&RCC_AHB1ENR, AHB1ENR_GPIOA);
  set_pin(&GPIOA_PUPDR, 2, USER_BUTTON, PUPDR_DOWN); /* it settles while the crystal starts */
  RCC_CR |= CR_HSEON;
  if (wait_for(&RCC_CR, CR_HSERDY, CR_HSERDY)) {
    const speed *to = GPIOA_IDR & 1 << USER_BUTTON ? &BENCHMARK_SPEED : &FULL_SPEED;
    if (switch_to_pll(to)) return to->result;
  }
  RCC_CFGR = 0;
  RCC_CR &= ~CR_PLLON;
  return INTERNAL_OSCILLATOR;
}
