/* From reset to main(), for images linked with stm32f4.ld. It is no part of the library.
 *
 * An image that takes interrupts puts their handlers, from IRQ 0 on, in a section named
 * .vectors.interrupts. It may also define fault_handler(), and systick_handler() as timer.c does.
 */
#include "board.h"

extern uint32_t stack_top[], data_image[], data_start[], data_end[], bss_start[], bss_end[];

int main(void);

/* A WFI that runs from flash can crash the chip if a debugger has set DBG_SLEEP (ST's errata sheet
 * ES0182, 2.1.3), so this one runs from RAM. */
__attribute__((noinline, section(".ram_code"))) void wait_for_interrupt(void) {
  __asm__ volatile("dsb\n wfi" ::: "memory");
}

static void halt(void) {
  for (;;) wait_for_interrupt();
}

void fault_handler(void) __attribute__((weak, alias("halt")));
void systick_handler(void) __attribute__((weak, alias("halt")));

void reset_handler(void) {
  const uint32_t *from = data_image;
  for (uint32_t *to = data_start; to < data_end; to++) *to = *from++;
  for (uint32_t *to = bss_start; to < bss_end; to++) *to = 0;
  main();
  halt();
}

/* The other exceptions are off after reset, so that every fault becomes a hard fault. */
__attribute__((used, section(".vectors"))) static const struct {
  uint32_t *stack;
  void (*reset)(void), (*nmi)(void), (*hard_fault)(void), (*unused[11])(void), (*systick)(void);
} vectors = {stack_top, reset_handler, fault_handler, fault_handler, {0}, systick_handler};
