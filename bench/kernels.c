/* Cycles for each kernel and each whole operation, as lines of "name, portable, AVX2, AVX-512,
 * wide". */
#include <stdio.h>
#include <string.h>

#include "addon/cpu.h"
#include "cycles.h"
#include "kem/kem.h"

enum { KEYS = 64 };

static const aigis_backend *const BACKENDS[] = {&aigis_portable, &aigis_avx2, &aigis_avx512,
                                                &aigis_avx512wide};
static const aigis_backend *backend;
static cpu_features cpu;

static poly a[MAX_K], b[MAX_K], out;
static uint8_t bytes[1024], digests[MAX_SM3_LANES][32];
static int16_t kept[336];
static uint64_t states[MAX_KECCAK_LANES][25];
static uint64_t *lanes[MAX_KECCAK_LANES];
static sm3_lane sm3_lanes[MAX_SM3_LANES];

#define MEASURE(name, calls, statement)                                                            \
  do {                                                                                             \
    printf("%s", name);                                                                            \
    for (int which = 0; which < (2 + cpu.avx512vl + cpu.avx512_vbmi2); which++) {                  \
      backend = BACKENDS[which];                                                                   \
      printf("\t%.0f", CYCLES(which ? 100 : 10, calls, statement));                                \
    }                                                                                              \
    printf("\n");                                                                                  \
  } while (0)

static void measure_kernels(void) {
  MEASURE("Keccak, 1 state", 50, backend->hash.keccak(lanes, 1));
  MEASURE("Keccak, 4 states", 50, backend->hash.keccak(lanes, 4));
  MEASURE("Keccak, every lane", 50, backend->hash.keccak(lanes, backend->hash.keccak_lanes));
  MEASURE("SM3, 1 block", 50, backend->hash.sm3(sm3_lanes, 1));
  MEASURE("SM3, 8 blocks", 50, backend->hash.sm3(sm3_lanes, 8));
  MEASURE("SM3, every lane", 50, backend->hash.sm3(sm3_lanes, backend->hash.sm3_lanes));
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
static void measure_kem(const aigis_kem *kem) {
  static uint8_t seeds[KEYS][2 * SEED_BYTES], secret[SEED_BYTES];
  static uint8_t pk[KEYS][MAX_PUBLIC_KEY_BYTES], sk[KEYS][MAX_SECRET_KEY_BYTES];
  static uint8_t ct[KEYS][MAX_CIPHER_TEXT_BYTES];
  for (int i = 0; i < KEYS; i++) seeds[i][0] = (uint8_t)i;

#define CONTEXT ((context[]){context_for(kem, backend, 1)})
  printf("%s ", kem->name);
  MEASURE("keygen", KEYS, kem_keygen_many(CONTEXT, (&(keygen_item){pk[i], sk[i], seeds[i]}), 1));
  printf("%s ", kem->name);
  MEASURE(
      "encapsulate", KEYS,
      kem_encapsulate_many(CONTEXT, (&(encapsulation_item){ct[i], secret, pk[i], seeds[i]}), 1));
  printf("%s ", kem->name);
  MEASURE("decapsulate", KEYS,
          kem_decapsulate_many(CONTEXT, (&(decapsulation_item){secret, ct[i]}), 1, sk[i]));
}

/* AKCN-MLWE could undo the last layer on A and s, and multiply by Karatsuba. This times that route
 * without the undoing, so its bytes are wrong and its time is a lower bound. */
static void measure_seven_layer_route(aigis_kem kem) {
  kem.name = "AKCN-MLWE-768 in seven layers,";
  kem.ntt_layers = 7;
  measure_kem(&kem);
}

int main(void) {
  cpu = detect_cpu();
  for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)(i * i * 167 >> 3);
  for (size_t i = 0; i < MAX_SM3_LANES; i++) {
    sm3_lanes[i] = (sm3_lane){digests[i], bytes + 64 * i, digests[i]};
  }
  for (size_t i = 0; i < MAX_KECCAK_LANES; i++) lanes[i] = states[i];
  measure_kernels();
  for (const aigis_kem *kem = aigis_kems; kem < aigis_kems + KEM_COUNT; kem++) {
    measure_kem(kem);
    if (strcmp(kem->name, "AKCN-MLWE-768") == 0) measure_seven_layer_route(*kem);
  }
}
