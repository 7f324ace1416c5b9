#include "symmetric.h"

#include <string.h>

/* out = SHA-256(h || first || second) */
static void extend(uint8_t out[HASH_BYTES], const uint8_t h[HASH_BYTES], const uint8_t *first,
                   size_t first_bytes, const uint8_t *second, size_t second_bytes) {
  digest hash;
  hash.length = 0;
  digest_add(&SHA256, &hash, h, HASH_BYTES);
  digest_add(&SHA256, &hash, first, first_bytes);
  digest_add(&SHA256, &hash, second, second_bytes);
  digest_finish(&SHA256, &hash, out);
}

void initialize_symmetric(symmetric_state *s, const uint8_t *name, size_t name_bytes,
                          const uint8_t *hello, size_t hello_bytes, const uint8_t *context,
                          size_t context_bytes) {
  digest hash;
  hash.length = 0;
  digest_add(&SHA256, &hash, name, name_bytes);
  digest_finish(&SHA256, &hash, s->ck);
  extend(s->h, s->ck, hello, hello_bytes, context, context_bytes);
  s->has_key = false;
}

void mix_hash(symmetric_state *s, const uint8_t *data, size_t length) {
  extend(s->h, s->h, data, length, NULL, 0);
}

void mix_key(symmetric_state *s, const uint8_t secret[KEY_BYTES]) {
  hkdf(&SHA256, (uint8_t *[]){s->ck, s->cipher.k}, 2, s->ck, secret, KEY_BYTES);
  s->cipher.n = 0;
  s->has_key = true;
}

void mix_key_and_hash(symmetric_state *s, const uint8_t secret[KEY_BYTES]) {
  uint8_t temp_h[HASH_BYTES];
  hkdf(&SHA256, (uint8_t *[]){s->ck, temp_h, s->cipher.k}, 3, s->ck, secret, KEY_BYTES);
  mix_hash(s, temp_h, sizeof temp_h);
  s->cipher.n = 0;
  s->has_key = true;
}

static size_t with_tag(const symmetric_state *s, size_t length) {
  return s->has_key ? length + TAG_BYTES : length;
}

uint8_t *encrypt_and_hash(symmetric_state *s, uint8_t *text, size_t length) {
  if (s->has_key) encrypt_with_ad(&s->cipher, s->h, HASH_BYTES, text, length);
  mix_hash(s, text, with_tag(s, length));
  return text + with_tag(s, length);
}

uint8_t *decrypt_and_hash(symmetric_state *s, uint8_t *text, size_t length) {
  /* Decrypting overwrites the ciphertext, so that is hashed first, and the old h kept. */
  uint8_t ad[HASH_BYTES];
  memcpy(ad, s->h, sizeof ad);
  mix_hash(s, text, with_tag(s, length));
  if (s->has_key && !decrypt_with_ad(&s->cipher, ad, sizeof ad, text, length)) return NULL;
  return text + with_tag(s, length);
}

void split(const symmetric_state *s, cipher_state *from_initiator, cipher_state *from_responder) {
  hkdf(&SHA256, (uint8_t *[]){from_initiator->k, from_responder->k}, 2, s->ck, NULL, 0);
  from_initiator->n = from_responder->n = 0;
}
