/* The streaming build's types for context.h. Keys stay packed, and hashes are never queued. */
#ifndef AIGIS_M4_STATE_H
#define AIGIS_M4_STATE_H

#include "../hash/hash.h"
#include "../kem/params.h"

enum { CHUNK = 1 };

/* For a function that only some rows call. A use of it does not make the linker fetch it: they do.
 */
#define WITH_ITS_ROWS __attribute__((weak))

typedef struct {
  const aigis_kem *kem;
  hasher hashes;
} context;

typedef struct {
  const uint8_t *bytes;
} pke_public, pke_secret;

static inline context context_for(const aigis_kem *kem) { return (context){kem, {kem->suite}}; }

/* Nothing is wiped on the way: an operation ends by clearing all of the stack that it used. */
static inline void wipe_scratch(context *ctx) { (void)ctx; }

#endif
