/* What JavaScript calls, through the addon and through WebAssembly alike.
 *
 * The caller copies its inputs into an arena, runs one operation, copies the results out and wipes
 * the regions that held secrets. Items lie end to end from the start of their region. */
#ifndef AIGIS_ARENA_H
#define AIGIS_ARENA_H

#include "../curve/curve.h"

enum { ARENA_ALIGNMENT = 64, ARENA_CHUNK = 16 };

typedef enum {
  REGION_PREPARED, /* an expanded key: opaque, and valid only for the KEM that made it */
  REGION_SEEDS,    /* seeds or coins */
  REGION_SHARED_SECRETS,
  REGION_PUBLIC_KEYS,
  REGION_CIPHER_TEXTS,
  REGION_SECRET_KEYS,
  REGION_END,
} arena_region;

/* Those marked `n` take 1..ARENA_CHUNK items, and the others one. Those marked `b` count
 * bytes, up to the size of the region that they read. */
typedef enum {
  OP_KEYGEN,               /* n: seeds -> public keys, secret keys */
  OP_ENCAPSULATE,          /* n: public keys, coins -> ciphertexts, shared secrets */
  OP_DECAPSULATE,          /* n: ciphertexts, one secret key -> shared secrets */
  OP_CHECK_SECRET_KEY,     /*    secret key -> public key */
  OP_PREPARE_PUBLIC_KEY,   /*    public key -> prepared */
  OP_PREPARE_SECRET_KEY,   /*    secret key -> prepared, public key */
  OP_ENCAPSULATE_PREPARED, /*    prepared, coins -> ciphertext, shared secret */
  OP_DECAPSULATE_PREPARED, /* n: ciphertexts, prepared -> shared secrets */
  /* A hybrid's alone. */
  OP_KDF,                /* b: seeds -> 32 bytes of its PRF, in shared secrets */
  OP_CHECK_PUBLIC_KEYS,  /* n: public keys -> */
  OP_CHECK_CIPHER_TEXTS, /* n: ciphertexts -> */
  /* A digest's. They read the region of secret keys, and write to that of shared secrets. */
  OP_DIGEST_PART, /* b: the start of a message, of which more follows */
  OP_DIGEST,      /* b: a message, or the rest of one -> its hash */
  OP_HKDF_2,      /* b: chaining key || input -> two outputs */
  OP_HKDF_3,      /* b: the same -> three outputs */
} arena_operation;

/* The ids that a digest's operations take. */
enum { DIGEST_SHA256, DIGEST_SM3 };

typedef enum {
  ARENA_OK,
  ARENA_INVALID_SECRET_KEY,
  ARENA_BAD_ARGUMENT,
  /* With these nothing was written, and the first such item is in the bits above. */
  ARENA_BAD_POINT,
  ARENA_BAD_COINS,
} arena_status;

enum { ARENA_ITEM_SHIFT = 8 };

struct aigis_backend;

/* Where a region starts. REGION_END, and anything above it, gives the arena's size. */
size_t arena_offset(unsigned region);

/* How much of REGION_PREPARED a prepared key of this KEM uses, or 0 for an unknown KEM. */
size_t arena_prepared_bytes(unsigned kem_id);

/* Runs any operation, and returns a status. It checks the operation, the id and the count. The
 * arena's size and alignment are the caller's to check. */
unsigned arena_dispatch(const struct aigis_backend *backend, const curve curves[CURVE_COUNT],
                        void *arena, unsigned operation, unsigned id, unsigned count);

#endif
