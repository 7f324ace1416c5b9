/* Milliseconds, from SysTick. */
#include "board.h"
#include "registers.h"

enum { TICK_MS = 10 };

static volatile uint32_t elapsed_ms;

void systick_handler(void) { elapsed_ms += TICK_MS; }

void timer_start(uint32_t core_hz) {
  SYST_RVR = core_hz / 1000 * TICK_MS - 1;
  SYST_CVR = 0;
  SYST_CSR = CSR_TICK_FROM_CORE;
}

uint32_t timer_ms(void) { return elapsed_ms; }
