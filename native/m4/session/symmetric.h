/* Noise's SymmetricState (revision 34, section 5.2), in its own names. */
#ifndef AIGIS_SESSION_SYMMETRIC_H
#define AIGIS_SESSION_SYMMETRIC_H

#include "../../hash/digest.h"
#include "cipher.h"

typedef struct {
  uint8_t h[HASH_BYTES], ck[HASH_BYTES];
  cipher_state cipher;
  bool has_key;
} symmetric_state;

/* The name must have more than 32 bytes, as all of ours do. The prologue is `hello || context`. */
void initialize_symmetric(symmetric_state *s, const uint8_t *name, size_t name_bytes,
                          const uint8_t *hello, size_t hello_bytes, const uint8_t *context,
                          size_t context_bytes);

void mix_hash(symmetric_state *s, const uint8_t *data, size_t length);
void mix_key(symmetric_state *s, const uint8_t secret[KEY_BYTES]);
void mix_key_and_hash(symmetric_state *s, const uint8_t secret[KEY_BYTES]);

/* Both work in place on `length` bytes, which a tag follows once there is a key. They return the
 * place after it all, or NULL if the tag is wrong. */
uint8_t *encrypt_and_hash(symmetric_state *s, uint8_t *text, size_t length);
uint8_t *decrypt_and_hash(symmetric_state *s, uint8_t *text, size_t length);

void split(const symmetric_state *s, cipher_state *from_initiator, cipher_state *from_responder);

#endif
