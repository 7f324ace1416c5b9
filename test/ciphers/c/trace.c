/* The constant-time check for the kernel that valgrind cannot run. It steps through the kernel and
 * hashes every general register, the flags and the program counter after each instruction. If the
 * hash is the same for all secrets, none reached a branch or an address. */
#define _GNU_SOURCE
#include <signal.h>
#include <ucontext.h>

#include "harness.h"

enum { TRAP_FLAG = 0x100, MAX_BLOCKS = 70 };

static uint8_t keys[2 * BLOCK_BYTES], blocks[MAX_BLOCKS * BLOCK_BYTES];
static volatile uint64_t hash;
static ucontext_t blank;
static kuznyechik_kernel *kernel;

static void on_step(int signal, siginfo_t *info, void *context) {
  (void)signal, (void)info;
  const greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  for (int i = REG_R8; i <= REG_EFL; i++) {
    hash = (hash ^ hash >> 29 ^ (uint64_t)registers[i]) * 0x9e3779b97f4a7c15;
  }
}

/* R10 and R11 are the registers that a context leaves out. */
static void run_stepped(void) {
  __asm__ volatile("xor %%r10d, %%r10d; xor %%r11d, %%r11d; pushf; orl %0, (%%rsp); popf"
                   :
                   : "i"(TRAP_FLAG)
                   : "r10", "r11", "cc", "memory");
  kernel(keys, 2, blocks, MAX_BLOCKS);
  __asm__ volatile("pushf; andl %0, (%%rsp); popf" : : "i"(~TRAP_FLAG) : "cc", "memory");
}

/* A byte of -1 stands for random secrets. */
static uint64_t trace(int byte) {
  static uint8_t stack[64 << 10];
  static ucontext_t caller, callee;
  fill_random(keys, sizeof keys), fill_random(blocks, sizeof blocks);
  if (byte >= 0) memset(keys, 0, sizeof keys), memset(blocks, byte, sizeof blocks);
  callee = blank;
  callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  callee.uc_link = &caller;
  makecontext(&callee, run_stepped, 0);
  hash = 0;
  swapcontext(&caller, &callee);
  return hash;
}

static bool same_for_all_secrets(kuznyechik_kernel *candidate) {
  kernel = candidate;
  kernel(keys, 2, blocks, MAX_BLOCKS); /* The dynamic linker's turn. */
  const uint64_t first = trace(0);
  return trace(0xff) == first && trace(-1) == first && trace(-1) == first;
}

static void indexed_load(const uint8_t *table, size_t rounds, uint8_t *bytes, size_t count) {
  bytes[count] = table[bytes[rounds] % BLOCK_BYTES];
}

int main(void) {
  getcontext(&blank);
  sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO}, NULL);
  CHECK(!same_for_all_secrets(indexed_load), "a planted leak");
  CHECK(same_for_all_secrets(choose_cipher_kernels(cpu_features()).kuznyechik_many), "Kuznyechik");
  puts("the traces agree");
  return 0;
}
