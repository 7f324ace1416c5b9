#include "digest.h"

#include "../ciphers/bytes.h"

void digest_add(const digest_function *f, digest *d, const uint8_t *bytes, size_t length) {
  if (d->length == 0) memcpy(d->chain, f->initial_chain, sizeof d->chain);
  while (length > 0) {
    const size_t filled = d->length % DIGEST_BLOCK_BYTES;
    const size_t taken = smaller(length, DIGEST_BLOCK_BYTES - filled);
    memcpy(d->block + filled, bytes, taken);
    d->length += taken, bytes += taken, length -= taken;
    if (filled + taken == DIGEST_BLOCK_BYTES) f->compress(d->chain, d->block);
  }
}

void digest_finish(const digest_function *f, digest *d, uint8_t out[HASH_BYTES]) {
  static const uint8_t PADDING[DIGEST_BLOCK_BYTES] = {0x80};
  uint8_t bits[8];
  put_be64(bits, 8 * (uint64_t)d->length);
  digest_add(f, d, PADDING, DIGEST_BLOCK_BYTES - (d->length + sizeof bits) % DIGEST_BLOCK_BYTES);
  digest_add(f, d, bits, sizeof bits);
  for (size_t i = 0; i < 8; i++) put_be32(out + 4 * i, d->chain[i]);
}

/* HASH((key ^ pad) || bytes), which is one half of HMAC (RFC 2104). `out` may be `bytes`. */
static void keyed_hash(const digest_function *f, uint8_t out[HASH_BYTES],
                       const uint8_t key[HASH_BYTES], uint8_t pad, const uint8_t *bytes,
                       size_t length) {
  uint8_t block[DIGEST_BLOCK_BYTES];
  memset(block, pad, sizeof block);
  xor_bytes(block, key, HASH_BYTES);
  digest d;
  d.length = 0;
  digest_add(f, &d, block, sizeof block);
  digest_add(f, &d, bytes, length);
  digest_finish(f, &d, out);
}

static void hmac(const digest_function *f, uint8_t out[HASH_BYTES], const uint8_t key[HASH_BYTES],
                 const uint8_t *bytes, size_t length) {
  keyed_hash(f, out, key, 0x36, bytes, length);
  keyed_hash(f, out, key, 0x5c, out, HASH_BYTES);
}

void hkdf(const digest_function *f, uint8_t *const outputs[], size_t count,
          const uint8_t chaining_key[HASH_BYTES], const uint8_t *input, size_t length) {
  uint8_t temp_key[HASH_BYTES], previous[HASH_BYTES + 1];
  hmac(f, temp_key, chaining_key, input, length);
  for (size_t i = 0; i < count; i++) {
    const size_t carried = i == 0 ? 0 : HASH_BYTES;
    previous[carried] = (uint8_t)(i + 1);
    hmac(f, previous, temp_key, previous, carried + 1);
    memcpy(outputs[i], previous, HASH_BYTES);
  }
}
