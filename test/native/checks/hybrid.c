/* The hybrids' and digests' operations. TypeScript holds their results to the vectors and to
 * node:crypto. */
#include "arena/arena_layout.h"
#include "harness.h"

#define PK row->public_key_bytes
#define CT row->cipher_text_bytes
enum { COINS = HYBRID_COINS_BYTES };

static arena_layout a, before;
static const hybrid_row *row;

/* Every check of a hybrid starts by reading its id. */
static void choose_row(void) {
  uint8_t id;
  REQUIRE(host_read(&id, 1) == 1 && (row = hybrid_with_id(id)));
}

static unsigned run(unsigned operation, unsigned count) {
  return run_tested(&a, operation, row->id, count);
}

static void write_and_clear(void *region, size_t length) {
  host_write(region, length);
  __builtin_memset(region, 0, length);
}

/* Reads a count, and that many seeds and coins. Writes the public keys, ciphertexts and secrets of
 * one batch of each, and what the first key makes of every ciphertext, unprepared and prepared. */
CHECK(hybrid_batch) {
  choose_row();
  uint8_t count;
  REQUIRE(host_read(&count, 1) == 1);
  host_read(a.seeds, HYBRID_SEED_BYTES * count);
  REQUIRE(run(OP_KEYGEN, count) == ARENA_OK);
  host_write(a.public_keys, PK * count);
  host_read(a.seeds, COINS * count);
  REQUIRE(run(OP_ENCAPSULATE, count) == ARENA_OK);
  host_write(a.cipher_texts, CT * count);
  write_and_clear(a.shared_secrets, SEED_BYTES * count);
  REQUIRE(run(OP_DECAPSULATE, count) == ARENA_OK);
  write_and_clear(a.shared_secrets, SEED_BYTES * count);
  REQUIRE(run(OP_PREPARE_SECRET_KEY, 1) == ARENA_OK);
  REQUIRE(run(OP_DECAPSULATE_PREPARED, count) == ARENA_OK);
  write_and_clear(a.shared_secrets, SEED_BYTES * count);
}

static void require_same_from(size_t offset) {
  REQUIRE(same_bytes((uint8_t *)&a + offset, (uint8_t *)&before + offset, sizeof a - offset));
}

CHECK(hybrid_routes_agree) {
  choose_row();
  random_bytes(a.seeds, sizeof a.seeds);
  REQUIRE(run(OP_KEYGEN, 1) == ARENA_OK && run(OP_ENCAPSULATE, 1) == ARENA_OK);
  before = a;
  static const unsigned giving_the_public_key[] = {OP_CHECK_SECRET_KEY, OP_PREPARE_SECRET_KEY};
  for (size_t i = 0; i < 2; i++) {
    random_bytes(a.public_keys, PK);
    REQUIRE(run(giving_the_public_key[i], 1) == ARENA_OK);
    require_same_from(offsetof(arena_layout, seeds));
  }
  random_bytes(&a.prepared_hybrid, sizeof a.prepared_hybrid);
  random_bytes(a.cipher_texts, CT), random_bytes(a.shared_secrets, SEED_BYTES);
  REQUIRE(run(OP_PREPARE_PUBLIC_KEY, 1) == ARENA_OK && run(OP_ENCAPSULATE_PREPARED, 1) == ARENA_OK);
  require_same_from(offsetof(arena_layout, seeds));
}

static void require_refused(unsigned operation, unsigned count, unsigned item) {
  before = a;
  REQUIRE(run(operation, count) == (ARENA_BAD_POINT | item << ARENA_ITEM_SHIFT));
  require_same_from(0);
}

/* Each item in turn, from the last, gets a bad point. On X25519 that is 0 or 1, with or without
 * the ignored top bit. */
CHECK(hybrid_names_the_first_bad_point) {
  choose_row();
  const size_t bytes = tested_curves[row->curve].point_bytes;
  random_bytes(a.seeds, sizeof a.seeds);
  REQUIRE(run(OP_KEYGEN, CHUNK) == ARENA_OK && run(OP_ENCAPSULATE, CHUNK) == ARENA_OK);
  REQUIRE(run(OP_CHECK_PUBLIC_KEYS, CHUNK) == ARENA_OK);
  REQUIRE(run(OP_CHECK_CIPHER_TEXTS, CHUNK) == ARENA_OK);
  for (unsigned item = CHUNK; item-- > 0;) {
    const uint8_t point[CURVE_MAX_POINT_BYTES] = {[0] = item & 1, [31] = item & 2 ? 0x80 : 0};
    __builtin_memcpy(a.public_keys + PK * (item + 1) - bytes, point, bytes);
    __builtin_memcpy(a.cipher_texts + CT * (item + 1) - bytes, point, bytes);
    require_refused(OP_CHECK_PUBLIC_KEYS, CHUNK, item);
    require_refused(OP_ENCAPSULATE, CHUNK, item);
    require_refused(OP_CHECK_CIPHER_TEXTS, CHUNK, item);
    require_refused(OP_DECAPSULATE, CHUNK, item);
    require_refused(OP_DECAPSULATE_PREPARED, CHUNK, item);
    if (item) REQUIRE(run(OP_CHECK_CIPHER_TEXTS, item) == ARENA_OK);
  }
  require_refused(OP_PREPARE_PUBLIC_KEY, 1, 0);
}

CHECK(hybrid_refuses_bad_arguments) {
  choose_row();
  REQUIRE(run(OP_KEYGEN, 0) == ARENA_BAD_ARGUMENT);
  REQUIRE(run(OP_ENCAPSULATE, CHUNK + 1) == ARENA_BAD_ARGUMENT);
  REQUIRE(run(OP_CHECK_PUBLIC_KEYS, CHUNK + 1) == ARENA_BAD_ARGUMENT);
  REQUIRE(run(OP_ENCAPSULATE_PREPARED, 2) == ARENA_BAD_ARGUMENT);
  REQUIRE(run(OP_KDF, sizeof a.seeds + 1) == ARENA_BAD_ARGUMENT);
  REQUIRE(run(OP_HKDF_3 + 1, 1) == ARENA_BAD_ARGUMENT);
}

/* Writes the hybrid's PRF of its input. */
CHECK(hybrid_kdf) {
  choose_row();
  REQUIRE(run(OP_KDF, (unsigned)host_read(a.seeds, sizeof a.seeds)) == ARENA_OK);
  write_and_clear(a.shared_secrets, SEED_BYTES);
}

/* Reads a digest's id and 200 bytes. Writes the hash of each prefix, given in two parts, and then
 * HKDF's two outputs and its three, of each prefix that holds a chaining key. */
CHECK(digest_every_prefix) {
  uint8_t id, in[200];
  REQUIRE(host_read(&id, 1) == 1 && host_read(in, sizeof in) == sizeof in);
  for (unsigned n = 0; n <= sizeof in; n++) {
    __builtin_memcpy(a.secret_keys, in, n / 3);
    REQUIRE(run_tested(&a, OP_DIGEST_PART, id, n / 3) == ARENA_OK);
    __builtin_memcpy(a.secret_keys, in + n / 3, n - n / 3);
    REQUIRE(run_tested(&a, OP_DIGEST, id, n - n / 3) == ARENA_OK);
    REQUIRE(same_bytes(&a.digest, &before.digest, sizeof a.digest));
    write_and_clear(a.shared_secrets, HASH_BYTES);
  }
  __builtin_memcpy(a.secret_keys, in, sizeof in);
  for (unsigned n = HASH_BYTES; n <= sizeof in; n++) {
    REQUIRE(run_tested(&a, n % 2 ? OP_HKDF_3 : OP_HKDF_2, id, n) == ARENA_OK);
    write_and_clear(a.shared_secrets, 3 * HASH_BYTES);
  }
  REQUIRE(run_tested(&a, OP_HKDF_2, id, HASH_BYTES - 1) == ARENA_BAD_ARGUMENT);
  REQUIRE(run_tested(&a, OP_DIGEST, id, sizeof a.secret_keys + 1) == ARENA_BAD_ARGUMENT);
  REQUIRE(run_tested(&a, OP_DIGEST, DIGEST_SM3 + 1, 1) == ARENA_BAD_ARGUMENT);
}
