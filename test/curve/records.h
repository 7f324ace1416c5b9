/* The frame of a driver, which runs operations on records that the tests prepare, in place. It is a
 * program, a WebAssembly module or part of an M4 image. The including file defines the two
 * functions that are declared here. */
#include "../../native/curve/curve.h"

/* Elements lie in the slots as they do in memory. `word` is an argument, or a result. */
typedef struct {
  uint32_t word;
  uint8_t slots[4][48];
} record;

/* Operation 0 is a curve's jobs, and every other takes one record at a time. */
static void run_batch(record r[], size_t count);
static void run_one(unsigned operation, record *r);

/* Jobs go in batches of each size in turn, from the largest down. */
#ifdef __wasm__
__attribute__((export_name("serve")))
#endif
void serve(unsigned operation, record r[], size_t count) {
  for (size_t i = 0, batch = 0; i < count; batch++) {
    size_t size = operation == 0 ? CURVE_MAX_JOBS - batch % CURVE_MAX_JOBS : 1;
    if (size > count - i) size = count - i;
    operation == 0 ? run_batch(r + i, size) : run_one(operation, r + i);
    i += size;
  }
}

#ifndef __arm__
static record records[1024];
#endif

#ifdef __wasm__
__attribute__((export_name("records"))) record *where(void) { return records; }
#elif !defined(__arm__)
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  for (size_t count; (count = fread(records, sizeof(record), 1024, stdin)) > 0;) {
    serve((unsigned)atoi(argv[argc - 1]), records, count);
    fwrite(records, sizeof(record), count, stdout);
  }
}
#endif
