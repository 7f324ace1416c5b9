/* Firmware on the starter's seed.c. It sends the code that it started with, and one draw. */
#include "board.h"
#include "seed.h"

int main(void) {
  uint8_t bytes[16];
  uart_start(clock_start().apb1_hz);
  uart_write((uint8_t)seed_start());
  seed_draw(bytes, sizeof bytes);
  for (size_t i = 0; i < sizeof bytes; i++) uart_write(bytes[i]);
}
