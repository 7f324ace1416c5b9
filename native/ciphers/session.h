/* One message in steps, so that it can pass through a memory smaller than itself.
 *
 * Call start, aad, first_pass, tag, second_pass if the message takes one, and end. The associated
 * data and the text may come in pieces, each but the last a multiple of WOVEN_BYTES. The first pass
 * decrypts before the tag is known, so the caller must zero what it gave if the tag is wrong. */
#ifndef AIGIS_CIPHERS_SESSION_H
#define AIGIS_CIPHERS_SESSION_H

#include "cipher.h"
#include "kernels.h"

/* Enough that a short message takes its Poly1305 key and its keystream from one kernel call. */
enum { STREAM_BUFFER_BYTES = 8 * STREAM_BLOCK_BYTES };

typedef struct {
  stream_kernel *kernel;
  uint32_t state[16];
  size_t counter_word;
  /* Positions in the keystream: the next unused byte, and what `buffer` holds. */
  size_t position, buffer_start, buffer_end;
  uint8_t buffer[STREAM_BUFFER_BYTES];
  poly1305_number sum, r;
  uint8_t s[BLOCK_BYTES];
} stream_state;

typedef struct {
  ctr_kernel *ctr;
  block_key key;
  uint8_t nonce[12];
  uint32_t blocks_done;
  gf128 sum, hash_key;
} gcm_state;

typedef struct {
  uint8_t round_keys[10 * BLOCK_BYTES];
  /* The counters of the keystream and of the authentication keys. */
  uint8_t y[BLOCK_BYTES], z[BLOCK_BYTES];
  gf128 sum;
} mgm_state;

typedef struct cipher_session cipher_session;

/* Only x86 has woven kernels for GCM, and no WebAssembly module should carry their callers. */
#ifdef __x86_64__
enum { WEAVES_GCM = true };
#else
enum { WEAVES_GCM = false };
#endif

typedef struct {
  bool takes_128_bit_keys, takes_256_bit_keys, takes_aad;
  /* The tag is computed from the plaintext, and `crypt` starts from it. */
  bool synthetic_iv;
  void (*start)(cipher_session *session, const uint8_t *key, const uint8_t *nonce);
  void (*crypt)(cipher_session *session, uint8_t *text, size_t length);
  void (*absorb)(cipher_session *session, const uint8_t *blocks, size_t count);
  /* Takes a last block of 1 to 15 bytes, padded with zeros. Without this, `absorb` does. */
  void (*absorb_partial)(cipher_session *session, uint8_t block[BLOCK_BYTES], size_t length);
  /* Does `crypt` and `absorb` at once on the start of the text, as a woven kernel does, or gives 0
   * if the CPU has none. May be null. */
  size_t (*weave)(cipher_session *session, const woven_text *text);
  void (*finish)(cipher_session *session, uint8_t tag[CIPHER_TAG_BYTES]);
} cipher_mode;

extern const cipher_mode CHACHA20_POLY1305_MODE, XSALSA20_POLY1305_MODE, GCM_MODE, GCM_SIV_MODE,
    MGM_MODE, SM4_GCM_MODE;

struct cipher_session {
  const cipher_mode *mode;
  cipher_kernels kernels;
  bool decrypting;
  size_t key_length;
  uint64_t aad_length, text_length;
  uint8_t tag[CIPHER_TAG_BYTES];
  union {
    stream_state stream;
    gcm_state gcm;
    mgm_state mgm;
  };
};

void session_start(cipher_session *session, const cipher_job *job);
void session_aad(cipher_session *session, const uint8_t *aad, size_t length);
/* `in` and `out` are the same, or do not overlap. */
void session_first_pass(cipher_session *session, uint8_t *out, const uint8_t *in, size_t length);
/* Writes the tag when encrypting. When decrypting, says whether the job's tag was right. Not a
 * bool: that sets only the low byte of a register, and a caller may save the rest on its stack. */
int session_tag(cipher_session *session, uint8_t tag[CIPHER_TAG_BYTES]);
/* A synthetic IV is not known until all of the plaintext has been hashed. */
static inline bool session_takes_second_pass(const cipher_session *session) {
  return session->mode->synthetic_iv && !session->decrypting;
}
void session_second_pass(cipher_session *session, uint8_t *text, size_t length);
/* Wipes the session, the vector registers, and the stack below the caller. */
void session_end(cipher_session *session);

#endif
