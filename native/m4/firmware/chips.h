/* What differs from one STM32F4 to the next. */
#ifndef FIRMWARE_CHIPS_H
#define FIRMWARE_CHIPS_H

#include <stdbool.h>
#include <stdint.h>

/* The PLL's oscillator runs at `vco_mhz`. The core gets that divided by `p`, and the RNG divided by
 * `q`. Each bus gets the core's clock divided by a power of two. */
typedef struct {
  uint16_t vco_mhz;
  uint8_t p, q, apb1_divisor, apb2_divisor, wait_states;
} speed;

typedef struct {
  uint16_t device_id; /* DEV_ID in DBGMCU_IDCODE */
  speed full_speed;
  uint8_t voltage_scale; /* bits 15 and 14 of PWR_CR */
  bool has_rng, has_prefetch;
} chip;

/* NULL if the table lacks it. */
const chip *this_chip(void);

/* Every chip in the table can run at this. Flash then has no wait states, as in pqm4. */
extern const speed BENCHMARK_SPEED;

#endif
