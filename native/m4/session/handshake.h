/* PQNoise's pqNK and pqIK (docs/session-protocol.md). The tokens in brackets are pqIK's alone.
 *
 *   <- s
 *   ...
 *   -> skem, e, [s]
 *   <- ekem, [skem]
 *
 * A message is written or read in place, and has the length that its function here gives. A step
 * that returns false has met a wrong tag or a low-order point. */
#ifndef AIGIS_SESSION_HANDSHAKE_H
#define AIGIS_SESSION_HANDSHAKE_H

#include "../any/any_kem.h"
#include "symmetric.h"

/* What an aigis_prepared_key holds. `kem` is null unless it was prepared. */
typedef struct __attribute__((may_alias)) {
  const kem_row *kem;
  expanded_key expanded;
} static_key;

typedef struct {
  const kem_row *kem;
  bool mutual; /* pqIK */
  symmetric_state symmetric;
  /* This side's static key: expanded, or else still its bytes. */
  const expanded_key *prepared_s;
  const uint8_t *secret_key;
  bool has_own_s;
  /* A key pair's seed and one encapsulation's coins, or the coins of two. */
  uint8_t random[2 * MAX_COINS_BYTES];
  size_t random_used;
  /* These take turns, in one place, since each is the size of a lattice key. */
  union {
    expanded_key own_s; /* `secret_key`, expanded before e is made and again after it has served */
    expanded_key e;     /* the initiator's ephemeral secret key */
    uint8_t rs[AIGIS_MAX_PUBLIC_KEY_BYTES]; /* the responder's copy of the initiator's key */
  };
} handshake;

size_t first_message_bytes(const handshake *hs);
size_t second_message_bytes(const handshake *hs);

/* How much of `random` a side uses. */
size_t random_bytes(const handshake *hs, bool initiator);

/* Writes this side's static public key. It fails if `secret_key` is invalid. */
bool own_public_key(handshake *hs, uint8_t *out);

/* `own_key` is what own_public_key() gave, for pqIK. It fails if the responder's key is invalid. */
bool write_first_message(handshake *hs, uint8_t *out, const uint8_t *responder_key,
                         const uint8_t *own_key);
bool read_first_message(handshake *hs, uint8_t *in);

/* The first message must still be where it was read, because it holds the initiator's e. */
bool write_second_message(handshake *hs, uint8_t *out, const uint8_t *first_message);
bool read_second_message(handshake *hs, uint8_t *in);

/* Split(), and then it wipes every secret of the handshake. Only h and `rs` remain. */
void finish_handshake(handshake *hs, bool initiator, cipher_state *sending,
                      cipher_state *receiving);

#endif
