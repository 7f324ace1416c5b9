/* The streaming build's types for context.h. Keys stay packed, and hashes are never queued. */
#ifndef AIGIS_M4_STATE_H
#define AIGIS_M4_STATE_H

#include "../hash/hash.h"
#include "../kem/params.h"

enum { CHUNK = 1 };

typedef struct {
  const aigis_kem *kem;
  hasher hashes;
} context;

typedef struct {
  const uint8_t *bytes;
} pke_public, pke_secret;

static inline context context_for(const aigis_kem *kem) { return (context){kem, {kem->suite}}; }

/* Nothing is wiped on the way: aigis.c clears all of the stack that an operation used. */
static inline void wipe_scratch(context *ctx) { (void)ctx; }

#endif
