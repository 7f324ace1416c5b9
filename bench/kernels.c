/* Core cycles for each kernel and each whole operation, as lines of "name, AVX2, portable".
 *
 * The time-stamp counter does not follow the core's clock, so each figure is the shortest of many
 * short batches, divided by the time of a chain of one-cycle operations measured between them. */
#include <stdio.h>
#include <string.h>
#include <x86intrin.h>

#include "arena_layout.h"

enum { BATCHES = 200, KEYS = 64, CHAIN = 20000 };

static const aigis_backend *backend;
static poly a[MAX_K], b[MAX_K], out;
static uint8_t bytes[1024], digests[MAX_SM3_LANES][32];
static int16_t kept[336];
static uint64_t states[MAX_KECCAK_LANES][25];
static uint64_t *const lanes[] = {states[0], states[1], states[2], states[3]};
static sm3_lane sm3_lanes[MAX_SM3_LANES];
static arena_layout arena;

static uint64_t now(void) {
  _mm_lfence();
  return __rdtsc();
}

static uint64_t time_chain(void) {
  const uint64_t start = now();
  uint64_t x = start;
  for (int i = 0; i < CHAIN / 2; i++) __asm__ volatile("rol $7, %0\n\tnot %0" : "+r"(x));
  return now() - start;
}

/* Prints the cycles of `statement`, in which `i` counts the calls of a batch. */
#define MEASURE(name, calls, statement)                                                            \
  do {                                                                                             \
    printf("%s", name);                                                                            \
    for (int which = 0; which < 2; which++) {                                                      \
      backend = which ? &aigis_portable : &aigis_avx2;                                             \
      uint64_t best = UINT64_MAX, chain = UINT64_MAX;                                              \
      for (int batch = 0; batch < (which ? BATCHES / 20 : BATCHES); batch++) {                     \
        const uint64_t start = now();                                                              \
        for (int i = 0; i < (calls); i++) statement;                                               \
        const uint64_t ticks = now() - start, unit = time_chain();                                 \
        best = ticks < best ? ticks : best;                                                        \
        chain = unit < chain ? unit : chain;                                                       \
      }                                                                                            \
      printf("\t%.0f", (double)best / (calls) / ((double)chain / CHAIN));                          \
    }                                                                                              \
    printf("\n");                                                                                  \
  } while (0)

static void measure_kernels(void) {
  MEASURE("Keccak, 1 state", 50, backend->keccak(lanes, 1));
  MEASURE("Keccak, 4 states", 50, backend->keccak(lanes, 4));
  MEASURE("SM3, 1 block", 50, backend->sm3(sm3_lanes, 1));
  MEASURE("SM3, 8 blocks", 50, backend->sm3(sm3_lanes, 8));
  MEASURE("NTT, 8 layers", 100, backend->ntt(&a[i % MAX_K], 8));
  MEASURE("NTT, 7 layers", 100, backend->ntt(&a[i % MAX_K], 7));
  MEASURE("inverse NTT, 8 layers", 100, backend->inverse_ntt(&a[i % MAX_K], 8));
  MEASURE("inverse NTT, 7 layers", 100, backend->inverse_ntt(&a[i % MAX_K], 7));
  MEASURE("3 products, slot by slot", 100, backend->dot(&out, a, b, 3));
  MEASURE("3 products, Karatsuba", 100, backend->dot_linear(&out, a, b, 3));
  MEASURE("noise, eta 1", 100, backend->noise(&out, bytes, 1));
  MEASURE("noise, eta 4", 100, backend->noise(&out, bytes, 4));
  MEASURE("rejection, 304 packed", 100, backend->reject_packed(kept, bytes, 304));
  MEASURE("rejection, 336 words", 100, backend->reject_words(kept, bytes, 336));
  MEASURE("unpack and decompress, 4 bits", 100, backend->decompress(&out, bytes, 4, 8));
  MEASURE("unpack and decompress, 9 bits", 100, backend->decompress(&out, bytes, 9, 256));
  MEASURE("unpack, 13 bits", 100, backend->decode(&out, bytes));
  MEASURE("compress and pack, 4 bits", 100, backend->compress(bytes + 512, a, 4));
  MEASURE("compress and pack, 9 bits", 100, backend->compress(bytes + 512, a, 9));
  MEASURE("pack, 13 bits", 100, backend->encode(bytes + 512, a));
}

/* Keys change at every call, so that no branch predictor learns one. */
static void measure_kem(unsigned id) {
  static uint8_t secret_keys[KEYS][MAX_SECRET_KEY_BYTES], public_keys[KEYS][MAX_PUBLIC_KEY_BYTES];
  const aigis_kem *kem = &aigis_kems[id];
  for (int i = 0; i < KEYS; i++) {
    arena.seeds[0] = (uint8_t)i;
    arena_run(&aigis_avx2, &arena, OP_KEYGEN, id, 1);
    memcpy(secret_keys[i], arena.secret_keys, kem->secret_key_bytes);
    memcpy(public_keys[i], arena.public_keys, kem->public_key_bytes);
  }
  printf("%s ", kem->name);
  MEASURE("keygen", KEYS, (arena.seeds[0]++, arena_run(backend, &arena, OP_KEYGEN, id, 1)));
  printf("%s ", kem->name);
  MEASURE("encapsulate", KEYS,
          (memcpy(arena.public_keys, public_keys[i], kem->public_key_bytes),
           arena_run(backend, &arena, OP_ENCAPSULATE, id, 1)));
  printf("%s ", kem->name);
  MEASURE("decapsulate", KEYS,
          (memcpy(arena.secret_keys, secret_keys[i], kem->secret_key_bytes),
           arena_run(backend, &arena, OP_DECAPSULATE, id, 1)));
}

/* The arguments name the KEMs to measure after the kernels. */
int main(int argc, char **argv) {
  for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)(i * i * 167 >> 3);
  for (size_t i = 0; i < MAX_SM3_LANES; i++) {
    sm3_lanes[i] = (sm3_lane){digests[i], bytes + 64 * i, digests[i]};
  }
  measure_kernels();
  for (unsigned id = 0; id < KEM_COUNT; id++) {
    for (int i = 1; i < argc; i++) {
      if (strcmp(argv[i], aigis_kems[id].name) == 0) measure_kem(id);
    }
  }
}
