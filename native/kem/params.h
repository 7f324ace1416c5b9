/* The ring, and what tells one KEM from another. */
#ifndef AIGIS_PARAMS_H
#define AIGIS_PARAMS_H

#include "../hash/kernels.h"
#include "generated/kems.h"

enum {
  N = 256,         /* coefficients in a polynomial, modulo X^256 + 1 */
  Q = 7681,        /* 2^13 - 2^9 + 1; an int16 holds 4.26q */
  Q_BITS = 13,     /* the width of an uncompressed coefficient */
  SEED_BYTES = 32, /* every seed, message, digest and shared secret */
};

typedef enum { SAMPLER_PACKED, SAMPLER_WORDS } matrix_sampler;

/* WebAssembly leaves the names to JavaScript, so that a page need not download them twice. */
#ifdef __wasm__
#define KEM_NAME(name) NULL
#else
#define KEM_NAME(name) name
#endif

/* A row of ts/kem/table.ts, which explains the fields. */
typedef struct aigis_kem {
  const char *name;
  uint16_t public_key_bytes, secret_key_bytes, cipher_text_bytes;
  uint8_t k, eta_s, eta_e, dt, du, dv, ntt_layers;
  hash_suite suite;
  matrix_sampler sampler;
  bool swaps_indices, adds_message, rounds_up, derives_pre_key;
} aigis_kem;

extern const aigis_kem aigis_kems[KEM_COUNT];

/* The bytes of `count` polynomials at `width` bits a coefficient. */
static inline size_t packed_bytes(size_t count, unsigned width) { return count * (N / 8) * width; }

#endif
