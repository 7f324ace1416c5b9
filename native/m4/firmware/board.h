/* All that the firmware needs from the hardware. */
#ifndef FIRMWARE_BOARD_H
#define FIRMWARE_BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint32_t core_hz, apb1_hz;
} clocks;

/* Starts the crystal and the PLL. If either fails, the chip stays on its own 16 MHz oscillator. */
clocks clock_start(void);

void uart_start(uint32_t apb1_hz);
/* Sleeps until a byte has come. */
uint8_t uart_read(void);
void uart_write(uint8_t byte);

/* Fills a multiple of 4 bytes from the hardware RNG. On any fault it zeroes them and fails. */
bool rng_fill(uint8_t *bytes, size_t length);

/* `cycles` is 0 where there is no counter. */
typedef struct {
  uint32_t cycles, stack_bytes;
} cost;

/* These two measure whatever their caller runs between them. */
void meter_start(void);
cost meter_stop(void);

/* Overwrites all the stack below the caller's. */
void stack_paint(void);

#endif
