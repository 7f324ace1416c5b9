/* A thin hardware layer for any STM32F4. Link the C files beside this header, with stm32f4.ld. */
#ifndef FIRMWARE_BOARD_H
#define FIRMWARE_BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint32_t core_hz, apb1_hz;
} clocks;

/* Runs the chip at its speed in chips.c, or at 24 MHz if PA0 is high. An unknown chip, or one whose
 * PLL fails, stays at 16 MHz. No crystal is used. */
clocks clock_start(void);

/* Counts in steps of 10 ms, each of which ends wait_for_interrupt(). It wraps after 49 days. */
void timer_start(uint32_t core_hz);
uint32_t timer_ms(void);

/* USART2, at 115200 baud, 8N1. It sends on PA2 and receives on PA3. */
void uart_start(uint32_t apb1_hz);
/* Whether uart_read() would return at once. */
bool uart_ready(void);
/* Sleeps until a byte has come. */
uint8_t uart_read(void);
void uart_write(uint8_t byte);

/* Whether the chip has a hardware RNG, and clock_start() has given it a clock. */
bool rng_present(void);
/* Fills a multiple of 4 bytes from the hardware RNG, after clock_start(). If the chip has none, or
 * on any fault, it zeroes them and fails. */
bool rng_fill(uint8_t *bytes, size_t length);

/* Flash starts with four sectors of this size. It erases no other, and takes up to 0.5 s, in which
 * no interrupt runs. */
enum { SMALL_SECTOR_BYTES = 16384 };
bool flash_erase(const volatile void *sector);
/* Programming only clears bits, so the word must be erased, or `value` zero. */
bool flash_program(const volatile uint32_t *word, uint32_t value);

/* Sleeps until an interrupt is pending, masked or not. Use it in place of a WFI of your own. */
void wait_for_interrupt(void);

#endif
