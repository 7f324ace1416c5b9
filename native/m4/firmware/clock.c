/* Every clock comes from the chip's own 16 MHz oscillator, because boards differ in their crystal,
 * and a wrong guess would overclock the chip. */
#include "board.h"
#include "chips.h"
#include "registers.h"

enum { MHZ = 1000000, OSCILLATOR_MHZ = 16, BENCHMARK_PIN = 0 /* a Discovery's blue button */ };

/* A debugger or a boot loader may have left the PLL running, and it is set only while it is off. */
static bool switch_to_oscillator(void) {
  RCC_CR |= CR_HSION;
  RCC_CFGR &= ~CFGR_SW;
  if (!wait_for(&RCC_CFGR, CFGR_SWS, CFGR_SWS_HSI)) return false;
  RCC_CFGR = 0;
  RCC_CR &= ~CR_PLLON;
  return wait_for(&RCC_CR, CR_PLLRDY, 0);
}

static bool benchmark_pin_is_high(void) {
  enable_clock(&RCC_AHB1ENR, AHB1ENR_GPIOA);
  set_pin(&GPIOA_PUPDR, 2, BENCHMARK_PIN, PUPDR_DOWN);
  /* The pull-down takes a few microseconds to drain an open pin. This is at least 60. */
  for (unsigned i = 0; i < 1000; i++) __asm__ volatile("nop");
  return GPIOA_IDR & 1 << BENCHMARK_PIN;
}

/* A new voltage scale is chosen while the PLL is off, and takes effect once it is on. */
static bool start_pll(const speed *to, uint32_t voltage_scale) {
  enable_clock(&RCC_APB1ENR, APB1ENR_PWR);
  const uint32_t before = PWR_CR, after = (before & ~CR_VOS) | voltage_scale << CR_VOS_SHIFT;
  PWR_CR = after;
  const uint32_t factors = PLLCFGR_FACTORS(OSCILLATOR_MHZ, to->vco_mhz, to->p, to->q);
  RCC_PLLCFGR = (RCC_PLLCFGR & ~PLLCFGR_FIELDS) | factors;
  RCC_CR |= CR_PLLON;
  if (!wait_for(&RCC_CR, CR_PLLRDY, CR_PLLRDY)) return false;
  return before == after || wait_for(&PWR_CSR, CSR_VOSRDY, CSR_VOSRDY);
}

/* 0 stands for no division, 4 for a half, 5 for a quarter, and so on. */
static uint32_t prescaler(unsigned divisor) {
  return divisor == 1 ? 0 : 3 + (uint32_t)__builtin_ctz(divisor);
}

/* Flash and the buses slow down before the core speeds up. */
static bool switch_to_pll(const speed *to, bool prefetch) {
  FLASH_ACR = (prefetch ? ACR_PRFTEN : 0) | ACR_ICEN | ACR_DCEN | to->wait_states;
  if (!wait_for(&FLASH_ACR, ACR_LATENCY, to->wait_states)) return false;
  RCC_CFGR = CFGR_PRESCALERS(prescaler(to->apb1_divisor), prescaler(to->apb2_divisor));
  RCC_CFGR |= CFGR_SW_PLL;
  return wait_for(&RCC_CFGR, CFGR_SWS, CFGR_SWS_PLL);
}

clocks clock_start(void) {
  const chip *chip = this_chip();
  if (switch_to_oscillator() && chip) {
    const speed *to = benchmark_pin_is_high() ? &BENCHMARK_SPEED : &chip->full_speed;
    const uint32_t core_hz = to->vco_mhz * (uint32_t)MHZ / to->p;
    if (start_pll(to, chip->voltage_scale) && switch_to_pll(to, chip->has_prefetch))
      return (clocks){core_hz, core_hz / to->apb1_divisor};
    switch_to_oscillator();
  }
  return (clocks){OSCILLATOR_MHZ * MHZ, OSCILLATOR_MHZ * MHZ};
}
