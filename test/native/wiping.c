/* Runs each operation on a painted stack of its own, and looks at what it leaves there. */
#define _GNU_SOURCE
#include <string.h>
#include <ucontext.h>

#include "arena/arena_layout.h"
#include "checks/harness.h"
#include "hash/hash.h"
#include "kem/kem.h"
#include "kem/pke.h"

/* A worker thread has 192 KB of stack beyond what V8 may use. */
enum { STACK = 96 * 1024, PAINT = 0xa5 };

/* Two steps on their own. In a whole decapsulation, later frames happen to cover decryption's. */
enum { KEYGEN_WITH_FIXED_RHO = 100, DECRYPT };

static _Alignas(64) uint8_t stack[STACK], earlier[STACK];
static arena_layout a;
static unsigned operation, id, count;

static void operate(void) {
  context ctx = context_for(&aigis_kems[id % KEM_COUNT], tested, CHUNK);
  if (operation == DECRYPT) {
    pke_decrypt(&ctx, a.shared_secrets, &a.prepared.s, a.cipher_texts);
  } else if (operation == KEYGEN_WITH_FIXED_RHO) {
    pke_keygen(&ctx, a.public_keys, a.secret_keys, a.seeds);
  } else {
    run_tested(&a, operation, id, count);
  }
}

static void run(unsigned which, unsigned items) {
  static ucontext_t caller, start, callee;
  if (!start.uc_link) getcontext(&start); /* once, so that every run starts with equal registers */
  start.uc_link = &caller;
  start.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK};
  operation = which, count = items;
  memset(stack, PAINT, STACK);
  callee = start;
  makecontext(&callee, operate, 0);
  swapcontext(&caller, &callee);
  REQUIRE(stack[0] == PAINT && !memcmp(stack, stack + 1, 1024));
}

/* Any eight bytes of the secret count as a find. */
static bool on_stack(const uint8_t *secret, size_t length) {
  size_t unused = 0;
  while (unused < STACK - 64 && !memcmp(stack, stack + unused, 64)) unused += 64;
  for (size_t i = 0; i < length; i += 8) {
    if (memmem(stack + unused, STACK - unused, secret + i, 8)) return true;
  }
  return false;
}

static void require_no_known_secret(void) {
  const aigis_kem *kem = &aigis_kems[id];
  REQUIRE(!on_stack(a.seeds, 2 * SEED_BYTES * count));
  REQUIRE(!on_stack(a.shared_secrets, SEED_BYTES * count));
  REQUIRE(!on_stack(a.secret_keys, public_key_offset(kem)));
}

CHECK(stack_holds_no_seed_key_or_secret) {
  for (id = 0; id < KEM_COUNT; id++) {
    random_bytes(a.seeds, sizeof a.seeds), random_bytes(a.shared_secrets, sizeof a.shared_secrets);
    for (unsigned which = OP_KEYGEN; which <= OP_DECAPSULATE_PREPARED; which++) {
      run(which, 1), require_no_known_secret();
      run(which, CHUNK), require_no_known_secret();
    }
    run(OP_ENCAPSULATE, 1);
    REQUIRE(on_stack(a.public_keys + aigis_kems[id].public_key_bytes - SEED_BYTES, SEED_BYTES));
  }
}

/* New secrets under the same public key and rho. A key's check does not tie s to t. */
static void change_secrets(void) {
  const aigis_kem *kem = &aigis_kems[id];
  static uint8_t public_key[MAX_PUBLIC_KEY_BYTES];
  context ctx = context_for(kem, tested, CHUNK);
  random_bytes(a.seeds + SEED_BYTES, sizeof a.seeds - SEED_BYTES);
  pke_keygen(&ctx, public_key, a.secret_keys, a.seeds);
  random_bytes(a.secret_keys + z_offset(kem), SEED_BYTES);
  REQUIRE(arena_run(tested, &a, OP_PREPARE_SECRET_KEY, id, 1) == ARENA_OK);
}

/* Reports the deepest place where the stack differs between two runs under different secrets. This
 * finds derived secrets too, in any form: noise, coefficients, messages and hash states. */
static void compare_stacks(unsigned which, unsigned items, void (*change)(void)) {
  for (int pass = 0; pass < 3; pass++) { /* the first may run the dynamic linker */
    memcpy(earlier, stack, STACK);
    change();
    if (which != KEYGEN_WITH_FIXED_RHO) random_bytes(a.seeds, SEED_BYTES);
    run(which, items);
  }
  size_t at = 0;
  while (at < STACK && stack[at] == earlier[at]) at++;
  const uint32_t place[] = {id, which, items, (uint32_t)(STACK - at)};
  if (at < STACK) host_write(place, sizeof place);
}

CHECK(stack_does_not_depend_on_secrets) {
  static const unsigned cases[][2] = {
      {OP_DECAPSULATE, 1},
      {OP_DECAPSULATE_PREPARED, 1},
      {OP_DECAPSULATE_PREPARED, CHUNK},
      {OP_CHECK_SECRET_KEY, 1},
      {OP_PREPARE_SECRET_KEY, 1},
      {OP_ENCAPSULATE, 1},
      {OP_ENCAPSULATE_PREPARED, 1},
      {OP_ENCAPSULATE, CHUNK},
      {KEYGEN_WITH_FIXED_RHO, 1},
      {DECRYPT, 1},
  };
  for (id = 0; id < KEM_COUNT; id++) {
    arena_run(tested, &a, OP_KEYGEN, id, CHUNK);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
      compare_stacks(cases[i][0], cases[i][1], change_secrets);
    }
  }
}

/* New coins, and new secrets in a prepared key whose public parts stay. */
static void change_hybrid_secrets(void) {
  hybrid_key *key = &a.prepared_hybrid;
  random_bytes(a.seeds, sizeof a.seeds);
  random_bytes(key->scalar, sizeof key->scalar), random_bytes(key->lattice.z, SEED_BYTES);
  for (size_t i = 0; i < MAX_K * N; i++) {
    key->lattice.s.s[i / N].coeffs[i % N] = (int16_t)(random_word() % Q);
  }
}

CHECK(hybrid_stack_does_not_depend_on_secrets) {
  for (size_t i = 0; i < HYBRID_COUNT; i++) {
    id = hybrid_rows[i].id;
    random_bytes(a.seeds, sizeof a.seeds);
    run(OP_KEYGEN, CHUNK), run(OP_PREPARE_SECRET_KEY, 1);
    compare_stacks(OP_KDF, 47, change_hybrid_secrets);
    compare_stacks(OP_ENCAPSULATE_PREPARED, 1, change_hybrid_secrets);
    for (unsigned items = 1; items <= CHUNK; items += CHUNK - 1) {
      compare_stacks(OP_ENCAPSULATE, items, change_hybrid_secrets);
      compare_stacks(OP_DECAPSULATE_PREPARED, items, change_hybrid_secrets);
    }
  }
}

static void change_message(void) { random_bytes(a.secret_keys, 200); }

CHECK(digest_stack_does_not_depend_on_secrets) {
  for (id = DIGEST_SHA256; id <= DIGEST_SM3; id++) {
    for (unsigned which = OP_DIGEST; which <= OP_HKDF_3; which++) {
      compare_stacks(which, 100, change_message);
    }
  }
}

static void hash(context *ctx, hash_function function, void *out, size_t length, const void *in,
                 size_t bytes) {
  hash_job job;
  hash_start(&ctx->hashes, &job, function, out, length, in, bytes);
  hash_await(&ctx->hashes, &job, 1);
}

/* A hybrid's seed also makes its public key, which may stay on the stack. So two stacks cannot be
 * compared, and this looks for each secret that the first seed gives. */
static void require_nothing_of_seed(const hybrid_row *row) {
  static struct {
    uint8_t input[HYBRID_MAX_LABEL_BYTES + SEED_BYTES], expanded[3 * SEED_BYTES],
        rho_sigma[2 * SEED_BYTES];
    uint8_t pk[MAX_PUBLIC_KEY_BYTES], sk[MAX_SECRET_KEY_BYTES];
    uint8_t lattice_secret[SEED_BYTES], curve_secret[CURVE_SECRET_BYTES];
  } x;
  static const unsigned cases[][2] = {{OP_KEYGEN, 1},           {OP_KEYGEN, CHUNK},
                                      {OP_CHECK_SECRET_KEY, 1}, {OP_PREPARE_SECRET_KEY, 1},
                                      {OP_DECAPSULATE, 1},      {OP_DECAPSULATE, CHUNK}};
  id = row->id;
  random_bytes(a.seeds, sizeof a.seeds);
  /* With one seed throughout, the search covers each item of a batch. */
  for (size_t i = 1; i < CHUNK; i++) memcpy(a.seeds + SEED_BYTES * i, a.seeds, SEED_BYTES);
  run(OP_KEYGEN, CHUNK), run(OP_ENCAPSULATE, CHUNK), run(OP_PREPARE_SECRET_KEY, 1);

  context ctx = context_for(&aigis_kems[row->lattice], tested, 1);
  memcpy(x.input, row->label, row->label_bytes);
  memcpy(x.input + row->label_bytes, a.seeds, SEED_BYTES);
  hash(&ctx, HASH_PRF, x.expanded, sizeof x.expanded, x.input, row->label_bytes + SEED_BYTES);
  hash(&ctx, HASH_G, x.rho_sigma, sizeof x.rho_sigma, x.expanded, SEED_BYTES);
  kem_keygen_many(&ctx, &(keygen_item){x.pk, x.sk, x.expanded}, 1);
  REQUIRE(same_bytes(x.pk, a.public_keys, ctx.kem->public_key_bytes));
  kem_decapsulate_many(&ctx, &(decapsulation_item){x.lattice_secret, a.cipher_texts}, 1, x.sk);
  const uint8_t *point = a.cipher_texts + ctx.kem->cipher_text_bytes;
  tested_curves[row->curve].multiply(
      &(curve_job){x.curve_secret, x.expanded + 2 * SEED_BYTES, point}, 1);

  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    run(cases[i][0], cases[i][1]);
    REQUIRE(!on_stack(a.seeds, SEED_BYTES) && !on_stack(x.expanded, sizeof x.expanded));
    REQUIRE(!on_stack(x.rho_sigma + SEED_BYTES, SEED_BYTES));
    REQUIRE(!on_stack(x.sk, public_key_offset(ctx.kem)));
    REQUIRE(!on_stack((const uint8_t *)&a.prepared_hybrid.lattice.s, ctx.kem->k * sizeof(poly)));
    REQUIRE(!on_stack(x.lattice_secret, SEED_BYTES) &&
            !on_stack(x.curve_secret, CURVE_SECRET_BYTES));
    REQUIRE(!on_stack(a.shared_secrets, SEED_BYTES));
  }
}

CHECK(hybrid_stack_holds_nothing_of_its_seed) {
  for (size_t i = 0; i < HYBRID_COUNT; i++) {
    require_nothing_of_seed(&hybrid_rows[i]);
  }
}
