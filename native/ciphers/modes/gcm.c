/* AES-GCM (NIST SP 800-38D), SM4-GCM (RFC 8998) and AES-GCM-SIV (RFC 8452), all over POLYVAL. */
#include "../polyval.h"
#include "../session.h"
#include "../sm4.h"

/* FIPS 197, section 5.2. Words are little-endian, so RotWord is a rotation to the right. */
static void expand_aes_key(word_kernel *sub_word, block_key *key, const uint8_t *bytes,
                           size_t length) {
  uint8_t *schedule = (uint8_t *)&key->round_keys;
  key->rounds = 6 + length / 4;
  memcpy(schedule, bytes, length);
  uint32_t word = get_le32(bytes + length - 4), constant = 1;
  for (size_t at = length; at <= key->rounds * BLOCK_BYTES; at += BLOCK_BYTES) {
    word = sub_word(word);
    if ((at & (length - 1)) == 0) {
      word = rotate_left(word, 24) ^ constant;
      constant = constant << 1 ^ (constant >> 7) * 0x11b;
    }
    for (size_t i = at; i < at + BLOCK_BYTES; i += 4) {
      word ^= get_le32(schedule + i - length);
      put_le32(schedule + i, word);
    }
  }
}

/* Writes the encryptions of `counter` and its successors. */
static void keystream(const cipher_session *session, const uint8_t counter[BLOCK_BYTES],
                      counter_layout layout, uint8_t *out, size_t length) {
  memset(out, 0, length);
  session->gcm.ctr(&session->gcm.key, counter, layout, out, length);
}

/* `counter` is that of the message's first block, whichever piece this is. */
static void crypt_piece(cipher_session *session, uint8_t counter[BLOCK_BYTES],
                        counter_layout layout, uint8_t *text, size_t length) {
  advance_counter(counter, layout, session->gcm.blocks_done);
  session->gcm.ctr(&session->gcm.key, counter, layout, text, length);
  session->gcm.blocks_done += (uint32_t)(length / BLOCK_BYTES);
}

static size_t weave_from(gcm_state *gcm, woven_ctr_kernel *kernel, uint8_t counter[BLOCK_BYTES],
                         counter_layout layout, const woven_text *text) {
  if (!kernel) return 0;
  advance_counter(counter, layout, gcm->blocks_done);
  const size_t done = kernel(&gcm->key, counter, layout, &gcm->sum, &gcm->hash_key, text);
  gcm->blocks_done += (uint32_t)(done / BLOCK_BYTES);
  return done;
}

static void gcm_counter(uint8_t counter[BLOCK_BYTES], const gcm_state *gcm, uint32_t value) {
  memcpy(counter, gcm->nonce, sizeof gcm->nonce);
  put_be32(counter + 12, value);
}

/* GHASH is POLYVAL on byte-reversed blocks, with its key times x (RFC 8452, appendix A). */
static void start_gcm(cipher_session *session, ctr_kernel *ctr, const uint8_t *nonce) {
  gcm_state *gcm = &session->gcm;
  gcm->ctr = ctr;
  memcpy(gcm->nonce, nonce, sizeof gcm->nonce);
  uint8_t counter[BLOCK_BYTES] = {0}, h[BLOCK_BYTES];
  keystream(session, counter, BIG_ENDIAN_LAST, h, BLOCK_BYTES);
  gcm->hash_key = polyval_times_x(get_gf128(h, BIG_ENDIAN_BLOCKS));
}

static void aes_gcm_start(cipher_session *session, const uint8_t *key, const uint8_t *nonce) {
  expand_aes_key(session->kernels.aes_sub_word, &session->gcm.key, key, session->key_length);
  start_gcm(session, session->kernels.aes_ctr, nonce);
}

static void sm4_gcm_start(cipher_session *session, const uint8_t *key, const uint8_t *nonce) {
  expand_sm4_key(session->kernels.sm4_sub_word, &session->gcm.key, key);
  start_gcm(session, session->kernels.sm4_ctr, nonce);
}

static void gcm_crypt(cipher_session *session, uint8_t *text, size_t length) {
  uint8_t counter[BLOCK_BYTES];
  gcm_counter(counter, &session->gcm, 2);
  crypt_piece(session, counter, BIG_ENDIAN_LAST, text, length);
}

static void gcm_absorb(cipher_session *session, const uint8_t *blocks, size_t count) {
  gcm_state *gcm = &session->gcm;
  session->kernels.polyval(&gcm->sum, &gcm->hash_key, BIG_ENDIAN_BLOCKS, blocks, count);
}

static size_t weave_gcm(gcm_state *gcm, woven_ctr_kernel *kernel, const woven_text *text) {
  uint8_t counter[BLOCK_BYTES];
  gcm_counter(counter, gcm, 2);
  return weave_from(gcm, kernel, counter, BIG_ENDIAN_LAST, text);
}

static size_t aes_gcm_weave(cipher_session *session, const woven_text *text) {
  return weave_gcm(&session->gcm, session->kernels.aes_polyval, text);
}

static size_t sm4_gcm_weave(cipher_session *session, const woven_text *text) {
  return weave_gcm(&session->gcm, session->kernels.sm4_polyval, text);
}

static void gcm_finish(cipher_session *session, uint8_t tag[CIPHER_TAG_BYTES]) {
  uint8_t lengths[BLOCK_BYTES], counter[BLOCK_BYTES];
  put_be64(lengths, 8 * session->aad_length);
  put_be64(lengths + 8, 8 * session->text_length);
  gcm_absorb(session, lengths, 1);
  put_gf128(tag, BIG_ENDIAN_BLOCKS, session->gcm.sum);
  gcm_counter(counter, &session->gcm, 1);
  session->gcm.ctr(&session->gcm.key, counter, BIG_ENDIAN_LAST, tag, CIPHER_TAG_BYTES);
}

const cipher_mode GCM_MODE = {
    .takes_128_bit_keys = true,
    .takes_256_bit_keys = true,
    .takes_aad = true,
    .start = aes_gcm_start,
    .crypt = gcm_crypt,
    .absorb = gcm_absorb,
    .weave = WEAVES_GCM ? aes_gcm_weave : NULL,
    .finish = gcm_finish,
};

const cipher_mode SM4_GCM_MODE = {
    .takes_128_bit_keys = true,
    .takes_aad = true,
    .start = sm4_gcm_start,
    .crypt = gcm_crypt,
    .absorb = gcm_absorb,
    .weave = WEAVES_GCM ? sm4_gcm_weave : NULL,
    .finish = gcm_finish,
};

/* The keys for POLYVAL and then for AES are the first halves of four or six blocks. */
static void siv_start(cipher_session *session, const uint8_t *key, const uint8_t *nonce) {
  gcm_state *gcm = &session->gcm;
  gcm->ctr = session->kernels.aes_ctr;
  expand_aes_key(session->kernels.aes_sub_word, &gcm->key, key, session->key_length);
  memcpy(gcm->nonce, nonce, sizeof gcm->nonce);
  uint8_t counter[BLOCK_BYTES] = {0}, blocks[6 * BLOCK_BYTES], keys[16 + 32];
  const size_t keys_length = 16 + session->key_length;
  memcpy(counter + 4, gcm->nonce, sizeof gcm->nonce);
  keystream(session, counter, LITTLE_ENDIAN_FIRST, blocks, 2 * keys_length);
  for (size_t i = 0; i < keys_length; i += 8) memcpy(keys + i, blocks + 2 * i, 8);
  gcm->hash_key = get_gf128(keys, LITTLE_ENDIAN_BLOCKS);
  expand_aes_key(session->kernels.aes_sub_word, &gcm->key, keys + 16, session->key_length);
}

static void siv_counter(uint8_t counter[BLOCK_BYTES], const cipher_session *session) {
  memcpy(counter, session->tag, BLOCK_BYTES);
  counter[15] |= 0x80;
}

static void siv_crypt(cipher_session *session, uint8_t *text, size_t length) {
  uint8_t counter[BLOCK_BYTES];
  siv_counter(counter, session);
  crypt_piece(session, counter, LITTLE_ENDIAN_FIRST, text, length);
}

static void siv_absorb(cipher_session *session, const uint8_t *blocks, size_t count) {
  gcm_state *gcm = &session->gcm;
  session->kernels.polyval(&gcm->sum, &gcm->hash_key, LITTLE_ENDIAN_BLOCKS, blocks, count);
}

static size_t siv_weave(cipher_session *session, const woven_text *text) {
  uint8_t counter[BLOCK_BYTES];
  siv_counter(counter, session);
  return weave_from(&session->gcm, session->kernels.aes_polyval, counter, LITTLE_ENDIAN_FIRST,
                    text);
}

static void siv_finish(cipher_session *session, uint8_t tag[CIPHER_TAG_BYTES]) {
  uint8_t block[BLOCK_BYTES];
  put_le64(block, 8 * session->aad_length);
  put_le64(block + 8, 8 * session->text_length);
  siv_absorb(session, block, 1);
  put_gf128(block, LITTLE_ENDIAN_BLOCKS, session->gcm.sum);
  xor_bytes(block, session->gcm.nonce, sizeof session->gcm.nonce);
  block[15] &= 0x7f;
  keystream(session, block, LITTLE_ENDIAN_FIRST, tag, CIPHER_TAG_BYTES);
}

const cipher_mode GCM_SIV_MODE = {
    .takes_128_bit_keys = true,
    .takes_256_bit_keys = true,
    .takes_aad = true,
    .synthetic_iv = true,
    .start = siv_start,
    .crypt = siv_crypt,
    .absorb = siv_absorb,
    .weave = WEAVES_GCM ? siv_weave : NULL,
    .finish = siv_finish,
};
