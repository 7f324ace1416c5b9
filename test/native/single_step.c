/* valgrind cannot run AVX-512, so this steps through those hash kernels one instruction at a time.
 * If the instruction pointer, the flags and every general register take the same values whatever
 * the data, then no branch or address depends on it. */
#define _GNU_SOURCE
#include <signal.h>
#include <string.h>
#include <ucontext.h>

#include "checks/harness.h"

static uint64_t trace, steps;

static void on_step(int signal, siginfo_t *info, void *context) {
  (void)signal, (void)info;
  const greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  for (int i = REG_R8; i <= REG_EFL; i++) {
    trace = (trace ^ trace >> 29 ^ (uint64_t)registers[i]) * 0x9e3779b97f4a7c15;
  }
  steps++;
}

/* Calls kernel(lanes, count) with the trap flag set and all other registers zero. */
void step_through(const void *lanes, unsigned count, void (*kernel)(void));
__asm__(".text\nstep_through:\n"
        ".irp r, rbx, rbp, r12, r13, r14, r15, rax\n push %\\r\n .endr\n"
        ".irp r, rax, rbx, rcx, rbp, r8, r9, r10, r11, r12, r13, r14, r15\n"
        "xor %\\r, %\\r\n .endr\n"
        "pushf\n orq $0x100, (%rsp)\n popf\n"
        "call *%rdx\n"
        "pushf\n andq $~0x100, (%rsp)\n popf\n"
        ".irp r, rax, r15, r14, r13, r12, rbp, rbx\n pop %\\r\n .endr\n ret");

static struct {
  uint64_t states[MAX_KECCAK_LANES][25];
  uint8_t chains[MAX_SM3_LANES][32], blocks[MAX_SM3_LANES][64];
} data;

static uint64_t trace_of(void (*kernel)(void), const void *lanes, unsigned count) {
  random_bytes(&data, sizeof data);
  trace = steps = 0;
  step_through(lanes, count, kernel);
  REQUIRE(steps > 500);
  return trace;
}

static bool is_blind(void (*kernel)(void), const void *lanes, unsigned count) {
  return trace_of(kernel, lanes, count) == trace_of(kernel, lanes, count);
}

CHECK(registers_never_see_data) {
  sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO}, NULL);
  uint64_t *states[MAX_KECCAK_LANES];
  sm3_lane lanes[MAX_SM3_LANES];
  for (size_t i = 0; i < MAX_KECCAK_LANES; i++) states[i] = data.states[i];
  for (size_t i = 0; i < MAX_SM3_LANES; i++) {
    lanes[i] = (sm3_lane){data.chains[i], data.blocks[i], data.chains[i]};
  }
  void (*keccak)(void) = (void (*)(void))tested->keccak, (*sm3)(void) = (void (*)(void))tested->sm3;

  for (unsigned count = 2; count <= 4; count++) REQUIRE(is_blind(keccak, states, count));
  for (unsigned count = 3; count <= 8; count++) REQUIRE(is_blind(sm3, lanes, count));
  /* One lane runs in general registers, in code that valgrind does check. The trace must see it. */
  REQUIRE(!is_blind(keccak, states, 1));
}
