/* Usage: checks BACKEND NAME, where BACKEND may be "none". Link with -rdynamic. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "addon/cpu.h"
#include "harness.h"

const aigis_backend *tested;
const curve *tested_curves;

void host_fail(const char *what) {
  fprintf(stderr, "%s\n", what);
  exit(1);
}

size_t host_read(void *to, size_t most) { return fread(to, 1, most, stdin); }

void host_write(const void *from, size_t length) { fwrite(from, 1, length, stdout); }

/* Weak, because the bounds check links no backend. */
#pragma weak aigis_portable
#pragma weak aigis_avx2
#pragma weak aigis_avx512
#pragma weak aigis_avx512wide
#pragma weak aigis_neon
#pragma weak aigis_neonsha3
#pragma weak curves_portable
#pragma weak curves_adx
#pragma weak curves_ifma

int main(int argc, char **argv) {
  REQUIRE(argc == 3);
  if (strcmp(argv[1], "portable") == 0) tested = &aigis_portable;
  if (strcmp(argv[1], "avx2") == 0) tested = &aigis_avx2;
  if (strcmp(argv[1], "avx512") == 0) tested = &aigis_avx512;
  if (strcmp(argv[1], "avx512wide") == 0) tested = &aigis_avx512wide;
  if (strcmp(argv[1], "neon") == 0) tested = &aigis_neon;
  if (strcmp(argv[1], "neonsha3") == 0) tested = &aigis_neonsha3;
  const bool adx = tested != &aigis_portable && detect_cpu().adx;
  tested_curves = adx ? curves_adx : curves_portable;
#ifdef __x86_64__
  /* An emulated program finds this feature on any CPU. */
  if (adx && tested != &aigis_avx2 && __builtin_cpu_supports("avx512ifma"))
    tested_curves = curves_ifma;
#endif

  char name[100];
  snprintf(name, sizeof name, "check_%s", argv[2]);
  void (*check)(void) = (void (*)(void))dlsym(dlopen(NULL, RTLD_NOW), name);
  REQUIRE(check);
  check();
}
