/* Run under valgrind: with secrets marked undefined, it reports any branch or address that depends
 * on one. This replaces declassify.c; every other object is the one under test. */
#include <string.h>
#include <valgrind/memcheck.h>

#include "arena/arena_layout.h"
#include "common/secret.h"
#include "kem/kem.h"

#define SECRET(memory, length) (void)VALGRIND_MAKE_MEM_UNDEFINED(memory, length)

void declassify(const void *memory, size_t length) {
  (void)VALGRIND_MAKE_MEM_DEFINED(memory, length);
}

static arena_layout a;

static bool exercise(const aigis_backend *backend, unsigned id, unsigned count) {
  const aigis_kem *kem = &aigis_kems[id];
  unsigned failures = 0;

  SECRET(a.seeds, sizeof a.seeds);
  failures += arena_run(backend, &a, OP_KEYGEN, id, count);
  declassify(a.public_keys, sizeof a.public_keys);
  failures += arena_run(backend, &a, OP_ENCAPSULATE, id, count);
  failures += arena_run(backend, &a, OP_PREPARE_PUBLIC_KEY, id, 1);
  failures += arena_run(backend, &a, OP_ENCAPSULATE_PREPARED, id, 1);

  /* Ciphertexts stay undefined, which asks more than is needed. So does all of the secret key but
   * rho. One run then covers valid and rejected ciphertexts alike. */
  SECRET(a.secret_keys, sizeof a.secret_keys);
  declassify(a.secret_keys + key_hash_offset(kem) - SEED_BYTES, SEED_BYTES);
  failures += arena_run(backend, &a, OP_DECAPSULATE, id, count);
  failures += arena_run(backend, &a, OP_PREPARE_SECRET_KEY, id, 1);
  failures += arena_run(backend, &a, OP_DECAPSULATE_PREPARED, id, count);

  a.secret_keys[0] ^= 1;
  return !failures && arena_run(backend, &a, OP_DECAPSULATE, id, 1) == ARENA_INVALID_SECRET_KEY;
}

/* Public keys are public, and so is a ciphertext's point, which is checked. */
static bool exercise_hybrid(const aigis_backend *backend, const curve curves[],
                            const hybrid_row *row, unsigned count) {
  const size_t point = curves[row->curve].point_bytes;
  unsigned failures = 0;

  SECRET(a.seeds, sizeof a.seeds);
  failures += arena_dispatch(backend, curves, &a, OP_KEYGEN, row->id, count);
  failures += arena_dispatch(backend, curves, &a, OP_CHECK_SECRET_KEY, row->id, 1);
  declassify(a.public_keys, sizeof a.public_keys);
  failures += arena_dispatch(backend, curves, &a, OP_ENCAPSULATE, row->id, count);
  failures += arena_dispatch(backend, curves, &a, OP_PREPARE_PUBLIC_KEY, row->id, 1);
  failures += arena_dispatch(backend, curves, &a, OP_ENCAPSULATE_PREPARED, row->id, 1);

  for (size_t i = 1; i <= count; i++) {
    declassify(a.cipher_texts + row->cipher_text_bytes * i - point, point);
  }
  failures += arena_dispatch(backend, curves, &a, OP_DECAPSULATE, row->id, count);
  failures += arena_dispatch(backend, curves, &a, OP_PREPARE_SECRET_KEY, row->id, 1);
  failures += arena_dispatch(backend, curves, &a, OP_DECAPSULATE_PREPARED, row->id, count);
  failures += arena_dispatch(backend, curves, &a, OP_KDF, row->id, 47);
  return !failures;
}

int main(int argc, char **argv) {
  if (argc > 1 && strcmp(argv[1], "leak") == 0) { /* shows that valgrind is watching */
    SECRET(a.seeds, 1);
    return ((volatile uint8_t *)a.public_keys)[a.seeds[0]];
  }
  memset(a.seeds, 1, sizeof a.seeds); /* SM2 refuses coins of zeros */
  for (unsigned id = 0; id < KEM_COUNT; id++) {
    if (!exercise(&aigis_portable, id, 2)) return 2;
    if (!exercise(&aigis_avx2, id, 1) || !exercise(&aigis_avx2, id, 5)) return 2;
  }
  for (const hybrid_row *row = hybrid_rows; row < hybrid_rows + HYBRID_COUNT; row++) {
    if (!exercise_hybrid(&aigis_portable, curves_portable, row, 2)) return 2;
    /* valgrind runs ADX on any CPU. */
    if (!exercise_hybrid(&aigis_avx2, curves_adx, row, 1)) return 2;
    if (!exercise_hybrid(&aigis_avx2, curves_adx, row, 5)) return 2;
  }
  SECRET(a.secret_keys, sizeof a.secret_keys);
  for (unsigned id = DIGEST_SHA256; id <= DIGEST_SM3; id++) {
    for (unsigned operation = OP_DIGEST_PART; operation <= OP_HKDF_3; operation++) {
      if (arena_dispatch(&aigis_portable, curves_portable, &a, operation, id, 100)) return 2;
    }
  }
}
