/* Kuznyechik (RFC 7801) in Multilinear Galois Mode (RFC 9058). */
#include "../generated/tables.h"
#include "../session.h"

/* Up to FEW blocks go faster one at a time than as a batch that is mostly empty. */
enum { FEW = 3, BATCH = 64, ROUNDS = 9 };

static void encrypt_blocks(const cipher_session *session, uint8_t *blocks, size_t count) {
  const cipher_kernels *kernels = &session->kernels;
  const uint8_t *keys = session->mgm.round_keys;
  (count <= FEW ? kernels->kuznyechik_few : kernels->kuznyechik_many)(keys, ROUNDS, blocks, count);
  for (size_t i = 0; i < count; i++) {
    xor_bytes(blocks + i * BLOCK_BYTES, keys + ROUNDS * BLOCK_BYTES, BLOCK_BYTES);
  }
}

/* RFC 7801, section 4.4: eight Feistel rounds take one pair of round keys to the next. */
static void expand_key(kuznyechik_kernel *lsx, uint8_t round_keys[10 * BLOCK_BYTES],
                       const uint8_t key[32]) {
  uint8_t pair[2 * BLOCK_BYTES], mixed[BLOCK_BYTES];
  memcpy(pair, key, sizeof pair);
  memcpy(round_keys, pair, sizeof pair);
  for (size_t i = 0; i < 32; i++) {
    /* The halves take turns, in place of a swap. */
    memcpy(mixed, pair + i % 2 * BLOCK_BYTES, BLOCK_BYTES);
    lsx(KUZNYECHIK_CONSTANTS[i], 1, mixed, 1);
    xor_bytes(pair + (i + 1) % 2 * BLOCK_BYTES, mixed, BLOCK_BYTES);
    if (i % 8 == 7) memcpy(round_keys + (i / 8 + 1) * sizeof pair, pair, sizeof pair);
  }
}

/* Y counts in its right half and Z in its left, each modulo 2^64. */
typedef enum { LEFT = 0, RIGHT = 8 } half;

/* Writes the encryptions of the next `count` values of `counter`. */
static void encrypt_counters(const cipher_session *session, uint8_t counter[BLOCK_BYTES],
                             half counting, uint8_t *blocks, size_t count) {
  for (size_t i = 0; i < count; i++) {
    memcpy(blocks + i * BLOCK_BYTES, counter, BLOCK_BYTES);
    put_be64(blocks + i * BLOCK_BYTES + counting, get_be64(counter + counting) + i);
  }
  put_be64(counter + counting, get_be64(counter + counting) + count);
  encrypt_blocks(session, blocks, count);
}

static void mgm_start(cipher_session *session, const uint8_t *key, const uint8_t *nonce) {
  mgm_state *mgm = &session->mgm;
  expand_key(session->kernels.kuznyechik_few, mgm->round_keys, key);
  uint8_t firsts[2 * BLOCK_BYTES];
  memcpy(firsts, nonce, BLOCK_BYTES);
  memcpy(firsts + BLOCK_BYTES, nonce, BLOCK_BYTES);
  firsts[0] &= 0x7f;
  firsts[BLOCK_BYTES] |= 0x80;
  encrypt_blocks(session, firsts, 2);
  memcpy(mgm->y, firsts, BLOCK_BYTES);
  memcpy(mgm->z, firsts + BLOCK_BYTES, BLOCK_BYTES);
}

static void mgm_crypt(cipher_session *session, uint8_t *text, size_t length) {
  uint8_t keystream[BATCH * BLOCK_BYTES];
  for (size_t done = 0; done < length; done += sizeof keystream) {
    const size_t size = smaller(length - done, sizeof keystream);
    const size_t count = (size + BLOCK_BYTES - 1) / BLOCK_BYTES;
    encrypt_counters(session, session->mgm.y, RIGHT, keystream, count);
    xor_bytes(text + done, keystream, size);
  }
}

static void mgm_absorb(cipher_session *session, const uint8_t *blocks, size_t count) {
  uint8_t h[BATCH * BLOCK_BYTES];
  for (size_t done = 0; done < count; done += BATCH) {
    const size_t batch = smaller(count - done, BATCH);
    encrypt_counters(session, session->mgm.z, LEFT, h, batch);
    session->kernels.multilinear(&session->mgm.sum, h, blocks + done * BLOCK_BYTES, batch);
  }
}

static void mgm_finish(cipher_session *session, uint8_t tag[CIPHER_TAG_BYTES]) {
  uint8_t lengths[BLOCK_BYTES];
  put_be64(lengths, 8 * session->aad_length);
  put_be64(lengths + 8, 8 * session->text_length);
  mgm_absorb(session, lengths, 1);
  put_gf128(tag, BIG_ENDIAN_BLOCKS, session->mgm.sum);
  encrypt_blocks(session, tag, 1);
}

const cipher_mode MGM_MODE = {
    .takes_256_bit_keys = true,
    .takes_aad = true,
    .start = mgm_start,
    .crypt = mgm_crypt,
    .absorb = mgm_absorb,
    .finish = mgm_finish,
};
