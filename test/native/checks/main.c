/* Usage: checks BACKEND NAME, where BACKEND may be "none". Link with -rdynamic. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

const aigis_backend *tested;

void host_fail(const char *what) {
  fprintf(stderr, "%s\n", what);
  exit(1);
}

size_t host_read(void *to, size_t most) { return fread(to, 1, most, stdin); }

void host_write(const void *from, size_t length) { fwrite(from, 1, length, stdout); }

static void *symbol(const char *prefix, const char *name) {
  char text[100];
  snprintf(text, sizeof text, "%s%s", prefix, name);
  void *address = dlsym(dlopen(NULL, RTLD_NOW), text);
  REQUIRE(address);
  return address;
}

int main(int argc, char **argv) {
  REQUIRE(argc == 3);
  if (strcmp(argv[1], "none") != 0) tested = symbol("aigis_", argv[1]);
  void (*check)(void) = (void (*)(void))symbol("check_", argv[2]);
  check();
}
