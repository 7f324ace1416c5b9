/* Calls the functions that qemu.ts asks for, through semihosting's files.
 *
 * A request is an address, seven arguments, and the bytes to put in `arena`. The reply is what the
 * function returned, and those bytes as it left them. */
#include <stddef.h>
#include <stdint.h>

enum { SYS_OPEN = 0x01, SYS_WRITE = 0x05, SYS_READ = 0x06, SYS_EXIT = 0x18 };
enum { READ_BINARY = 1, WRITE_BINARY = 5 };
enum { EXIT_NORMALLY = 0x20026, EXIT_WITH_ERROR = 0x20023 };

typedef uint32_t any_function(uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t);

_Alignas(32) uint8_t arena[15360];

static uint32_t semihost(uint32_t operation, uintptr_t argument) {
  register uint32_t r0 __asm__("r0") = operation;
  register uint32_t r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
}

#define SEMIHOST(operation, ...) semihost(operation, (uintptr_t)(uintptr_t[]){__VA_ARGS__})
#define OPEN(name, mode) SEMIHOST(SYS_OPEN, (uintptr_t)name, mode, sizeof name - 1)

void fault_handler(void) { semihost(SYS_EXIT, EXIT_WITH_ERROR); }

int main(void) {
  const uint32_t in = OPEN("requests", READ_BINARY), out = OPEN("replies", WRITE_BINARY);
  struct {
    any_function *function;
    uint32_t a[7], length;
  } r;
  while (SEMIHOST(SYS_READ, in, (uintptr_t)&r, sizeof r) == 0) {
    SEMIHOST(SYS_READ, in, (uintptr_t)arena, r.length);
    const uint32_t result = r.function(r.a[0], r.a[1], r.a[2], r.a[3], r.a[4], r.a[5], r.a[6]);
    SEMIHOST(SYS_WRITE, out, (uintptr_t)&result, sizeof result);
    SEMIHOST(SYS_WRITE, out, (uintptr_t)arena, r.length);
  }
  semihost(SYS_EXIT, EXIT_NORMALLY);
}
