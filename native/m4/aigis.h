/* Post-quantum key exchange and sessions for the Cortex-M4. Link with libaigis-m4.a.
 *
 * The library has no heap and no static state, so any task or interrupt may call it. It leaves no
 * secret on the stack, and never touches the FPU. Buffers may have any alignment, and must not
 * overlap. Seeds and coins must come from a secure random source, and be used once. */
#ifndef AIGIS_H
#define AIGIS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What the operations return. Every failure is negative. */
enum {
  AIGIS_OK = 0,
  AIGIS_UNKNOWN_KEM = -1,         /* nothing was written */
  AIGIS_INVALID_SECRET_KEY = -2,  /* damaged, or made for another KEM */
  AIGIS_INVALID_PUBLIC_KEY = -3,  /* made for another KEM, or its X25519 point has low order */
  AIGIS_INVALID_CIPHER_TEXT = -4, /* its X25519 point has low order */
  AIGIS_INVALID_OPTIONS = -5,     /* one is missing, or belongs to the other role */
  AIGIS_NO_RANDOMNESS = -6,       /* a source failed, or gave zeros or its last draw again */
  AIGIS_NO_ROOM = -7,             /* a buffer of yours is too small for what you asked */
  AIGIS_NOT_OPEN = -8,            /* not started, not yet open, or already ended by this side */
  AIGIS_PROTOCOL_MISMATCH = -9,   /* the peer's hello names another KEM or pattern */
  AIGIS_HANDSHAKE_FAILED = -10,   /* a wrong key or context, damage, or not a session at all */
  AIGIS_NOT_AUTHORIZED = -11,     /* `authorize` refused the peer's key */
  AIGIS_BAD_RECORD = -12,         /* damaged, forged, out of order, or against the protocol */
  AIGIS_MESSAGE_TOO_LONG = -13,   /* the peer's message does not fit the receive buffer */
  AIGIS_NO_SEED = -14,            /* no slot holds a seed, or the generator has not started */
  AIGIS_SEED_NOT_STORED = -15,    /* a slot could not be written, or read back wrong */
};

/* ---- Randomness from a stored seed, for chips with or without an RNG ----
 *
 * The seed lives in two slots of storage that outlast a power cut. Writing one must never disturb
 * the other, so give each its own sector of flash. Only one task may use a generator at a time. */

enum { AIGIS_RANDOM_SEED_BYTES = 32, AIGIS_RANDOM_SLOT_BYTES = 48 };

typedef struct {
  /* Each takes slot 0 or 1, and returns false if it fails. A write must be lasting when it returns,
   * and leave no copy of what the slot held. */
  bool (*read)(unsigned slot, uint8_t bytes[AIGIS_RANDOM_SLOT_BYTES], void *user);
  bool (*write)(unsigned slot, const uint8_t bytes[AIGIS_RANDOM_SLOT_BYTES], void *user);
  void *user;

  /* A hardware RNG, or NULL. It is mixed into every seed and every draw, and a call for which it
   * fails, or gives zeros or its last draw again, is AIGIS_NO_RANDOMNESS. */
  bool (*hardware)(uint8_t *bytes, size_t length);
} aigis_random_options;

/* It holds a key, so never copy one. All zeros is a generator that has not started. */
typedef struct {
  uint64_t opaque[7];
} aigis_random;

/* Gives a board its first seed, which must be secret and its own. Destroy your copy afterwards. If
 * a seed is stored already, this mixes the two, so it never takes the generator back. */
int aigis_random_install(const aigis_random_options *options,
                         const uint8_t seed[AIGIS_RANDOM_SEED_BYTES]);

/* Call it once at each boot. It replaces the seed in both slots, and gives no output if it cannot.
 */
int aigis_random_start(aigis_random *random, const aigis_random_options *options);

/* Any number of bytes, with no use of the slots. A failure zeroes them. */
int aigis_random_fill(aigis_random *random, uint8_t *bytes, size_t length);

void aigis_random_destroy(aigis_random *random);

/* ---- Aigis-enc and AKCN-MLWE ---- */

/* The `kem` argument. */
enum {
  AIGIS_ENC_1,
  AIGIS_ENC_2,
  AIGIS_ENC_3,
  AIGIS_ENC_4,
  AIGIS_ENC_1_SM3,
  AIGIS_ENC_2_SM3,
  AIGIS_ENC_3_SM3,
  AIGIS_ENC_4_SM3,
  AIGIS_ENC_768_TNTT,
  AIGIS_AKCN_MLWE_768,
  AIGIS_KEM_COUNT,
  AIGIS_ENC_768 = AIGIS_ENC_2, /* the recommended one */
};

enum {
  AIGIS_SEED_BYTES = 64,
  AIGIS_COINS_BYTES = 32,
  AIGIS_SHARED_SECRET_BYTES = 32,

  AIGIS_ENC_768_PUBLIC_KEY_BYTES = 896,
  AIGIS_ENC_768_SECRET_KEY_BYTES = 2208,
  AIGIS_ENC_768_CIPHER_TEXT_BYTES = 992,

  /* Enough for every KEM and every hybrid. */
  AIGIS_MAX_PUBLIC_KEY_BYTES = 1472,
  AIGIS_MAX_SECRET_KEY_BYTES = 3168,
  AIGIS_MAX_CIPHER_TEXT_BYTES = 1600,
};

/* NULL or 0 for an unknown KEM. */
const char *aigis_name(unsigned kem);
size_t aigis_public_key_bytes(unsigned kem);
size_t aigis_secret_key_bytes(unsigned kem);
size_t aigis_cipher_text_bytes(unsigned kem);

int aigis_keygen(unsigned kem, uint8_t *public_key, uint8_t *secret_key,
                 const uint8_t seed[AIGIS_SEED_BYTES]);

int aigis_encapsulate(unsigned kem, uint8_t *cipher_text,
                      uint8_t shared_secret[AIGIS_SHARED_SECRET_BYTES], const uint8_t *public_key,
                      const uint8_t coins[AIGIS_COINS_BYTES]);

/* Checks the secret key too, and zeroes the shared secret if it is invalid. A wrong ciphertext
 * gives a wrong secret, never an error. */
int aigis_decapsulate(unsigned kem, uint8_t shared_secret[AIGIS_SHARED_SECRET_BYTES],
                      const uint8_t *cipher_text, const uint8_t *secret_key);

int aigis_check_secret_key(unsigned kem, const uint8_t *secret_key);

/* ---- The hybrids, which stay secure while either their lattice KEM or X25519 does ----
 *
 * A seed or coins of all zeros, or all ones, are AIGIS_NO_RANDOMNESS. */

#define AIGIS_HYBRID_NAME "Aigis768-X25519" /* the recommended one */
#define AIGIS_HYBRID1024_NAME "Aigis1024-X25519"

enum {
  AIGIS_HYBRID_SEED_BYTES = 32,
  AIGIS_HYBRID_COINS_BYTES = 64,
  AIGIS_HYBRID_SECRET_KEY_BYTES = 32,

  AIGIS_HYBRID_PUBLIC_KEY_BYTES = 928,
  AIGIS_HYBRID_CIPHER_TEXT_BYTES = 1024,
  AIGIS_HYBRID1024_PUBLIC_KEY_BYTES = 1472,
  AIGIS_HYBRID1024_CIPHER_TEXT_BYTES = 1600,
};

/* The secret key is a copy of the seed, so this also gives the public key of a stored secret key.
 */
int aigis_hybrid_keygen(uint8_t public_key[AIGIS_HYBRID_PUBLIC_KEY_BYTES],
                        uint8_t secret_key[AIGIS_HYBRID_SECRET_KEY_BYTES],
                        const uint8_t seed[AIGIS_HYBRID_SEED_BYTES]);

/* If it fails, it zeroes the shared secret and writes no ciphertext. */
int aigis_hybrid_encapsulate(uint8_t cipher_text[AIGIS_HYBRID_CIPHER_TEXT_BYTES],
                             uint8_t shared_secret[AIGIS_SHARED_SECRET_BYTES],
                             const uint8_t public_key[AIGIS_HYBRID_PUBLIC_KEY_BYTES],
                             const uint8_t coins[AIGIS_HYBRID_COINS_BYTES]);

/* With AIGIS_INVALID_CIPHER_TEXT, it zeroes the shared secret. Any other wrong ciphertext gives a
 * wrong secret. */
int aigis_hybrid_decapsulate(uint8_t shared_secret[AIGIS_SHARED_SECRET_BYTES],
                             const uint8_t cipher_text[AIGIS_HYBRID_CIPHER_TEXT_BYTES],
                             const uint8_t secret_key[AIGIS_HYBRID_SECRET_KEY_BYTES]);

/* The same for Aigis1024-X25519. */
int aigis_hybrid1024_keygen(uint8_t public_key[AIGIS_HYBRID1024_PUBLIC_KEY_BYTES],
                            uint8_t secret_key[AIGIS_HYBRID_SECRET_KEY_BYTES],
                            const uint8_t seed[AIGIS_HYBRID_SEED_BYTES]);
int aigis_hybrid1024_encapsulate(uint8_t cipher_text[AIGIS_HYBRID1024_CIPHER_TEXT_BYTES],
                                 uint8_t shared_secret[AIGIS_SHARED_SECRET_BYTES],
                                 const uint8_t public_key[AIGIS_HYBRID1024_PUBLIC_KEY_BYTES],
                                 const uint8_t coins[AIGIS_HYBRID_COINS_BYTES]);
int aigis_hybrid1024_decapsulate(uint8_t shared_secret[AIGIS_SHARED_SECRET_BYTES],
                                 const uint8_t cipher_text[AIGIS_HYBRID1024_CIPHER_TEXT_BYTES],
                                 const uint8_t secret_key[AIGIS_HYBRID_SECRET_KEY_BYTES]);

/* ---- Sessions: an authenticated, forward-secret channel, as in aigis-kem/session ----
 *
 * A session does no I/O. Give the peer's bytes to aigis_session_feed_bytes(), and after each call
 * pass aigis_session_output() on to the peer. Only one task may use a session at a time. */

enum {
  /* Enough for the send buffer, and for the receive buffer, in any handshake with Aigis768-X25519
   * or Aigis-enc-768; and in any handshake at all. */
  AIGIS_SESSION_BUFFER_BYTES = 3072,
  AIGIS_SESSION_MAX_HANDSHAKE_BYTES = 4672,
  /* A message fits a buffer that is this much longer. */
  AIGIS_SESSION_OVERHEAD_BYTES = 19,
  AIGIS_SESSION_ID_BYTES = 32,
};

/* A secret key that is expanded once, to save that in every handshake. Any number of sessions may
 * use it at once. */
typedef struct {
  uint64_t opaque[405];
} aigis_prepared_key;

/* `kem` is as in the options below. A failure leaves a key that sessions refuse. */
int aigis_key_prepare(aigis_prepared_key *key, const char *kem, const uint8_t *secret_key,
                      size_t secret_key_bytes);
void aigis_key_destroy(aigis_prepared_key *key);

/* Leave what you do not use zero. The buffers must outlive the session, and the secret key and
 * `user` its handshake. The rest is not used after the call that starts it. */
typedef struct {
  /* A name, such as AIGIS_HYBRID1024_NAME or aigis_name(AIGIS_ENC_768). NULL is the prepared key's
   * KEM, or else Aigis768-X25519. */
  const char *kem;

  /* The responder's public key. For an initiator alone, which needs it. */
  const uint8_t *peer_key;
  size_t peer_key_bytes;

  /* A responder needs one. An initiator that has one proves who it is (pqIK, or else pqNK). */
  const uint8_t *secret_key;
  size_t secret_key_bytes;

  /* For a responder alone. With it, initiators must prove who they are (pqIK, or else pqNK). The
   * key is not proven until the session opens, so this must be a look-up with no effects. */
  bool (*authorize)(const uint8_t *peer_key, size_t length, void *user);
  void *user;

  /* Bytes that both sides must agree on. */
  const uint8_t *context;
  size_t context_bytes;

  /* Fills a multiple of 32 bytes from a secure source, or returns false. Called once, at the start.
   * It is AIGIS_NO_RANDOMNESS too if 32 of them are blank, or they repeat this session's last. */
  bool (*random)(uint8_t *bytes, size_t length);

  /* Two separate buffers, which the session alone writes. */
  uint8_t *send_buffer, *receive_buffer;
  size_t send_buffer_bytes, receive_buffer_bytes;

  /* In place of `secret_key`. */
  const aigis_prepared_key *prepared_key;
} aigis_session_options;

/* It holds keys, so never copy one. All zeros is a session that has not started. */
typedef struct {
  uint64_t opaque[472];
  uint64_t last_draw; /* a hash, which alone outlasts a failure or aigis_session_destroy() */
} aigis_session;

/* What feeding returns besides AIGIS_OK and failures. */
enum {
  AIGIS_SESSION_OPENED = 1,  /* the peer has proved its key, and you may send */
  AIGIS_SESSION_MESSAGE = 2, /* aigis_session_message() has a whole message */
  AIGIS_SESSION_ENDED = 3,   /* the peer will send nothing more; you still may */
};

/* Start a session as the side that speaks first, or as the other. Either may start it afresh. */
int aigis_session_initiate(aigis_session *session, const aigis_session_options *options);
int aigis_session_respond(aigis_session *session, const aigis_session_options *options);

/* Takes the peer's bytes up to the first that gives a result other than AIGIS_OK, and counts them
 * in
 * `*used`. Feed the rest afterwards. A failure is final: the keys and buffers are wiped, and later
 * calls give the same code. After AIGIS_PROTOCOL_MISMATCH, a responder still has its hello to
 * output. */
int aigis_session_feed_bytes(aigis_session *session, const uint8_t *bytes, size_t length,
                             size_t *used);

/* The same for one byte, at several times the cost of each. */
int aigis_session_feed(aigis_session *session, uint8_t byte);

/* Hands over, once, all the bytes that wait for the peer. They stay valid until you next start,
 * feed, send, end or destroy. `*length` is 0 if there are none. */
const uint8_t *aigis_session_output(aigis_session *session, size_t *length);

/* The message that the last feed announced, or NULL. It may be sent as it lies. */
const uint8_t *aigis_session_message(const aigis_session *session, size_t *length);

/* Adds a message to the output. With AIGIS_NO_ROOM nothing has changed, and the session goes on. */
int aigis_session_send(aigis_session *session, const uint8_t *message, size_t length);

/* For a message longer than the send buffer: send parts, and the last with aigis_session_send(). */
int aigis_session_send_part(aigis_session *session, const uint8_t *part, size_t length);

/* Tells the peer that nothing more will come. Between the parts of a message it is AIGIS_NOT_OPEN.
 */
int aigis_session_end(aigis_session *session);

/* NULL unless the session has opened. Both sides have the same id. Only a responder with
 * `authorize` has a peer's key to give. */
const uint8_t *aigis_session_id(const aigis_session *session);
const uint8_t *aigis_session_peer_key(const aigis_session *session, size_t *length);

/* Wipes the session and both of its buffers. */
void aigis_session_destroy(aigis_session *session);

/* ---- Linking one KEM ----
 *
 * A hybrid's functions link that hybrid alone. The rest find a KEM by its number or its name, so
 * they link them all, unless one file of the program has a line such as
 *
 *   AIGIS_LINK_ONLY(AIGIS_ENC_768);
 *
 * It takes one of the ten constants, AIGIS768_X25519 or AIGIS1024_X25519. Any other KEM is then
 * AIGIS_UNKNOWN_KEM. */
#define AIGIS_LINK_ONLY(kem)                                                                       \
  extern const struct aigis_inner_row aigis_inner_##kem;                                           \
  const struct aigis_inner_row *const aigis_inner_kems[] = {&aigis_inner_##kem, NULL};             \
  const struct aigis_inner_row *const aigis_inner_hybrids[] = {NULL}

/* For that macro, whose two lists take the place of the library's. */
extern const struct aigis_inner_row *const aigis_inner_kems[], *const aigis_inner_hybrids[];
#define aigis_inner_AIGIS_ENC_768 aigis_inner_AIGIS_ENC_2

#ifdef __cplusplus
}
#endif

#endif
