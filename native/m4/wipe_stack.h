/* The library's code wipes nothing on its way. Each public function ends with this instead. */
#ifndef AIGIS_M4_WIPE_STACK_H
#define AIGIS_M4_WIPE_STACK_H

#include <stddef.h>

/* Zeroes the stack below the caller, and the scratch registers. `bytes` is a multiple of 4, and at
 * least 128. The tests fail if an operation leaves anything deeper. */
void wipe_stack(size_t bytes);

#endif
