/* valgrind cannot run AVX-512, so those kernels are stepped through one instruction at a time. If
 * the instruction pointer, the flags and every general register take the same values whatever the
 * data, then no branch or address depends on it. Include this first, and once in a program. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <ucontext.h>

typedef struct {
  uint64_t hash, steps;
} step_trace;

static step_trace stepped;

static void on_step(int signal, siginfo_t *info, void *context) {
  (void)signal, (void)info;
  const greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  for (int i = REG_R8; i <= REG_EFL; i++) {
    stepped.hash =
        (stepped.hash ^ stepped.hash >> 29 ^ (uint64_t)registers[i]) * 0x9e3779b97f4a7c15;
  }
  stepped.steps++;
}

/* Calls kernel(a, b, c, d) with the trap flag set and all other registers zero. */
void step_through(const void *a, size_t b, const void *c, size_t d, void (*kernel)(void));
__asm__(".text\nstep_through:\n"
        ".irp r, rbx, rbp, r12, r13, r14, r15, rax\n push %\\r\n .endr\n"
        ".irp r, rax, rbx, rbp, r9, r10, r11, r12, r13, r14, r15\n"
        "xor %\\r, %\\r\n .endr\n"
        "pushf\n orq $0x100, (%rsp)\n popf\n"
        "call *%r8\n"
        "pushf\n andq $~0x100, (%rsp)\n popf\n"
        ".irp r, rax, r15, r14, r13, r12, rbp, rbx\n pop %\\r\n .endr\n ret");

/* The stack pointer is traced too, so traces compare only if made at the same depth. */
static step_trace trace_call(void (*kernel)(void), const void *a, size_t b, const void *c,
                             size_t d) {
  sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO}, NULL);
  stepped = (step_trace){0, 0};
  step_through(a, b, c, d, kernel);
  return stepped;
}
