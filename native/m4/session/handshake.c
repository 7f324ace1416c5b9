/* A token's function takes its place in the message, and returns the place after it, or NULL. */
#include "handshake.h"

#include "../../common/secret.h"

size_t first_message_bytes(const handshake *hs) {
  const size_t pk = hs->kem->public_key_bytes;
  return hs->kem->cipher_text_bytes + pk + (hs->mutual ? pk + TAG_BYTES : 0) + TAG_BYTES;
}

size_t second_message_bytes(const handshake *hs) {
  return (hs->mutual ? 2 : 1) * (size_t)(hs->kem->cipher_text_bytes + TAG_BYTES);
}

size_t random_bytes(const handshake *hs, bool initiator) {
  if (initiator) return hs->kem->coins_bytes + hs->kem->seed_bytes;
  return (hs->mutual ? 2 : 1) * (size_t)hs->kem->coins_bytes;
}

static const uint8_t *take_random(handshake *hs, size_t length) {
  hs->random_used += length;
  return hs->random + hs->random_used - length;
}

/* The static key, which is expanded unless it is at hand. Null if it is invalid. */
static const expanded_key *load_s(handshake *hs) {
  if (hs->prepared_s) return hs->prepared_s;
  if (!hs->has_own_s)
    hs->has_own_s = expand_secret_key(hs->kem, &hs->own_s, hs->secret_key) == AIGIS_OK;
  return hs->has_own_s ? &hs->own_s : NULL;
}

/* Frees the place that `own_s` shares. */
static void unload_s(handshake *hs) {
  if (hs->has_own_s) wipe(&hs->own_s, sizeof hs->own_s);
  hs->has_own_s = false;
}

bool own_public_key(handshake *hs, uint8_t *out) {
  const expanded_key *s = load_s(hs);
  if (s) expanded_public_key(hs->kem, out, s);
  return s;
}

/* e: a fresh public key, and MixHash of it. */
static uint8_t *write_e(handshake *hs, uint8_t *out) {
  unload_s(hs);
  expanded_keygen(hs->kem, out, &hs->e, take_random(hs, hs->kem->seed_bytes));
  mix_hash(&hs->symmetric, out, hs->kem->public_key_bytes);
  return out + hs->kem->public_key_bytes;
}

static uint8_t *read_e(handshake *hs, uint8_t *in) {
  mix_hash(&hs->symmetric, in, hs->kem->public_key_bytes);
  return in + hs->kem->public_key_bytes;
}

/* s: EncryptAndHash of the static public key. */
static uint8_t *write_s(handshake *hs, uint8_t *out, const uint8_t *own_key) {
  memcpy(out, own_key, hs->kem->public_key_bytes);
  return encrypt_and_hash(&hs->symmetric, out, hs->kem->public_key_bytes);
}

static uint8_t *read_s(handshake *hs, uint8_t *in) {
  uint8_t *next = decrypt_and_hash(&hs->symmetric, in, hs->kem->public_key_bytes);
  if (next) memcpy(hs->rs, in, hs->kem->public_key_bytes);
  return next;
}

/* ekem: a ciphertext for the peer's e, then MixHash(ciphertext) and MixKey(secret). */
static uint8_t *write_ekem(handshake *hs, uint8_t *out, const uint8_t *re) {
  uint8_t secret[AIGIS_SHARED_SECRET_BYTES];
  const uint8_t *coins = take_random(hs, hs->kem->coins_bytes);
  if (any_encapsulate(hs->kem, out, secret, re, coins) != AIGIS_OK) return NULL;
  mix_hash(&hs->symmetric, out, hs->kem->cipher_text_bytes);
  mix_key(&hs->symmetric, secret);
  return out + hs->kem->cipher_text_bytes;
}

static uint8_t *read_ekem(handshake *hs, uint8_t *in) {
  uint8_t secret[AIGIS_SHARED_SECRET_BYTES];
  if (expanded_decapsulate(hs->kem, secret, in, &hs->e) != AIGIS_OK) return NULL;
  mix_hash(&hs->symmetric, in, hs->kem->cipher_text_bytes);
  mix_key(&hs->symmetric, secret);
  return in + hs->kem->cipher_text_bytes;
}

/* skem: EncryptAndHash of a ciphertext for the peer's s, then MixKeyAndHash(secret). */
static uint8_t *write_skem(handshake *hs, uint8_t *out, const uint8_t *rs) {
  uint8_t secret[AIGIS_SHARED_SECRET_BYTES];
  const uint8_t *coins = take_random(hs, hs->kem->coins_bytes);
  if (any_encapsulate(hs->kem, out, secret, rs, coins) != AIGIS_OK) return NULL;
  uint8_t *next = encrypt_and_hash(&hs->symmetric, out, hs->kem->cipher_text_bytes);
  mix_key_and_hash(&hs->symmetric, secret);
  return next;
}

static uint8_t *read_skem(handshake *hs, uint8_t *in) {
  uint8_t secret[AIGIS_SHARED_SECRET_BYTES];
  uint8_t *next = decrypt_and_hash(&hs->symmetric, in, hs->kem->cipher_text_bytes);
  const expanded_key *s = next ? load_s(hs) : NULL;
  if (!s || expanded_decapsulate(hs->kem, secret, in, s) != AIGIS_OK) return NULL;
  unload_s(hs);
  mix_key_and_hash(&hs->symmetric, secret);
  return next;
}

/* The payloads are empty, so each message ends in a tag alone. */

bool write_first_message(handshake *hs, uint8_t *out, const uint8_t *responder_key,
                         const uint8_t *own_key) {
  if (!(out = write_skem(hs, out, responder_key))) return false;
  out = write_e(hs, out);
  if (hs->mutual) out = write_s(hs, out, own_key);
  encrypt_and_hash(&hs->symmetric, out, 0);
  return true;
}

bool read_first_message(handshake *hs, uint8_t *in) {
  if (!(in = read_skem(hs, in))) return false;
  in = read_e(hs, in);
  if (hs->mutual && !(in = read_s(hs, in))) return false;
  return decrypt_and_hash(&hs->symmetric, in, 0);
}

bool write_second_message(handshake *hs, uint8_t *out, const uint8_t *first_message) {
  if (!(out = write_ekem(hs, out, first_message + hs->kem->cipher_text_bytes))) return false;
  if (hs->mutual && !(out = write_skem(hs, out, hs->rs))) return false;
  encrypt_and_hash(&hs->symmetric, out, 0);
  return true;
}

bool read_second_message(handshake *hs, uint8_t *in) {
  if (!(in = read_ekem(hs, in))) return false;
  if (hs->mutual && !(in = read_skem(hs, in))) return false;
  return decrypt_and_hash(&hs->symmetric, in, 0);
}

void finish_handshake(handshake *hs, bool initiator, cipher_state *sending,
                      cipher_state *receiving) {
  split(&hs->symmetric, initiator ? sending : receiving, initiator ? receiving : sending);
  wipe(hs->symmetric.ck, sizeof hs->symmetric.ck);
  wipe(&hs->symmetric.cipher, sizeof hs->symmetric.cipher);
  wipe(hs->random, sizeof hs->random);
  if (initiator) wipe(&hs->e, sizeof hs->e);
  hs->prepared_s = NULL, hs->secret_key = NULL;
}
