/* Times a statement in core cycles, on x86-64.
 *
 * The time-stamp counter does not follow the core's clock. So the shortest of many short batches is
 * set against the shortest time of a chain of one-cycle instructions, run between them. */
#ifndef AIGIS_BENCH_CYCLES_H
#define AIGIS_BENCH_CYCLES_H

#include <stdint.h>
#include <x86intrin.h>

enum { CHAIN_CYCLES = 20000 };

static inline uint64_t ticks_now(void) {
  _mm_lfence();
  return __rdtsc();
}

/* Unrolled, so that the loop's place in memory cannot slow it. */
static inline uint64_t ticks_of_chain(void) {
  const uint64_t start = ticks_now();
  uint64_t x = start;
  for (int i = 0; i < CHAIN_CYCLES / 20; i++) {
    __asm__ volatile(".rept 10\n\trol $7, %0\n\tnot %0\n\t.endr" : "+r"(x));
  }
  return ticks_now() - start;
}

/* The cycles of one `statement`, in which `i` counts the calls of a batch. */
#define CYCLES(batches, calls, statement)                                                          \
  __extension__({                                                                                  \
    uint64_t best = UINT64_MAX, chain = UINT64_MAX;                                                \
    for (int batch = 0; batch < (batches); batch++) {                                              \
      const uint64_t start = ticks_now();                                                          \
      for (int i = 0; i < (calls); i++) statement;                                                 \
      const uint64_t ticks = ticks_now() - start, unit = ticks_of_chain();                         \
      best = ticks < best ? ticks : best;                                                          \
      chain = unit < chain ? unit : chain;                                                         \
    }                                                                                              \
    (double)best / (calls) * CHAIN_CYCLES / (double)chain;                                         \
  })

#endif
