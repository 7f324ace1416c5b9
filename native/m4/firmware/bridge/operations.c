/* What each request does. */
#include "../../../common/secret.h"
#include "../../any/any_kem.h"
#include "../board.h"
#include "meter.h"
#include "protocol.h"

_Static_assert(AIGIS_MAX_CIPHER_TEXT_BYTES + AIGIS_MAX_SECRET_KEY_BYTES <= MAX_PAYLOAD_BYTES &&
                   AIGIS_MAX_PUBLIC_KEY_BYTES + AIGIS_MAX_SECRET_KEY_BYTES <= MAX_PAYLOAD_BYTES,
               "every request and reply fits in a frame");

/* A public key ends in its matrix seed or its X25519 point, which tells one key from the next. */
enum { KEY_TAG_BYTES = 32 };

static struct {
  bool present;
  unsigned kem;
  uint8_t public_key[AIGIS_MAX_PUBLIC_KEY_BYTES], secret_key[AIGIS_MAX_SECRET_KEY_BYTES];
} resident;

static cost last_cost;

/* The next `length` bytes of the reply. */
static uint8_t *reserve(call *call, size_t length) {
  call->output_bytes += length;
  return call->output + call->output_bytes - length;
}

static void put_bytes(call *call, const void *bytes, size_t length) {
  memcpy(reserve(call, length), bytes, length);
}

static void put_text(call *call, const char *text) { put_bytes(call, text, strlen(text) + 1); }

/* Random bytes are the input after `offset`. If it ends there, they come from the RNG. Callers keep
 * them on the stack, which main() overwrites. */
static status take_random(const call *call, size_t offset, uint8_t *bytes, size_t length) {
  if (call->input_bytes == offset)
    return rng_fill(bytes, length) ? STATUS_OK : STATUS_NO_RANDOMNESS;
  if (call->input_bytes != offset + length) return STATUS_WRONG_LENGTH;
  memcpy(bytes, call->input + offset, length);
  return STATUS_OK;
}

static status status_of(int result) {
  switch (result) {
  case AIGIS_OK:
    return STATUS_OK;
  case AIGIS_INVALID_SECRET_KEY:
    return STATUS_INVALID_SECRET_KEY;
  case AIGIS_INVALID_PUBLIC_KEY:
    return STATUS_INVALID_PUBLIC_KEY;
  case AIGIS_INVALID_CIPHER_TEXT:
    return STATUS_INVALID_CIPHER_TEXT;
  default:
    return STATUS_UNKNOWN_KEM;
  }
}

static status identify(call *call) {
  uint8_t sample[MAX_COINS_BYTES];
  store_le32(reserve(call, 4), call->core_hz);
  *reserve(call, 1) = rng_fill(sample, sizeof sample);
  put_text(call, FIRMWARE_VERSION);
  for (unsigned kem = 0; nth_kem(kem); kem++) put_text(call, nth_kem(kem)->name);
  return STATUS_OK;
}

/* Writes nothing unless it succeeds. */
static status keygen_into(const call *call, uint8_t *public_key, uint8_t *secret_key) {
  uint8_t seed[MAX_COINS_BYTES];
  const status result = take_random(call, 0, seed, call->row->seed_bytes);
  if (result != STATUS_OK) return result;
  meter_start();
  any_keygen(call->row, public_key, secret_key, seed);
  last_cost = meter_stop();
  return STATUS_OK;
}

static status keygen(call *call) {
  uint8_t *public_key = reserve(call, call->row->public_key_bytes);
  return keygen_into(call, public_key, reserve(call, call->row->secret_key_bytes));
}

static status encapsulate(call *call) {
  const kem_row *kem = call->row;
  uint8_t coins[MAX_COINS_BYTES];
  const status drawn = take_random(call, kem->public_key_bytes, coins, kem->coins_bytes);
  if (drawn != STATUS_OK) return drawn;
  uint8_t *cipher_text = reserve(call, kem->cipher_text_bytes);
  uint8_t *shared_secret = reserve(call, AIGIS_SHARED_SECRET_BYTES);
  meter_start();
  const int result = any_encapsulate(call->row, cipher_text, shared_secret, call->input, coins);
  last_cost = meter_stop();
  return status_of(result);
}

/* The input starts with the ciphertext. */
static status decapsulate_with(call *call, const uint8_t *secret_key) {
  uint8_t *shared_secret = reserve(call, AIGIS_SHARED_SECRET_BYTES);
  meter_start();
  const int result = any_decapsulate(call->row, shared_secret, call->input, secret_key);
  last_cost = meter_stop();
  return status_of(result);
}

/* The KEM that a refused key is valid for, or `kem` itself if there is none. */
static unsigned owner_of(const uint8_t *secret_key, unsigned kem) {
  for (unsigned other = 0; other < AIGIS_KEM_COUNT; other++)
    if (aigis_secret_key_bytes(other) == aigis_secret_key_bytes(kem) &&
        aigis_check_secret_key(other, secret_key) == AIGIS_OK)
      return other;
  return kem;
}

static status decapsulate(call *call) {
  const size_t offset = call->row->cipher_text_bytes;
  if (call->input_bytes != offset + call->row->secret_key_bytes) return STATUS_WRONG_LENGTH;
  const status result = decapsulate_with(call, call->input + offset);
  if (result == STATUS_INVALID_SECRET_KEY) call->kem = owner_of(call->input + offset, call->kem);
  return result;
}

static status resident_public_key(call *call) {
  if (!resident.present) return STATUS_OK;
  call->kem = resident.kem;
  put_bytes(call, resident.public_key, nth_kem(resident.kem)->public_key_bytes);
  return STATUS_OK;
}

static status resident_keygen(call *call) {
  const status result = keygen_into(call, resident.public_key, resident.secret_key);
  if (result != STATUS_OK) return result;
  const size_t length = call->row->secret_key_bytes; /* the last key may have been longer */
  wipe(resident.secret_key + length, sizeof resident.secret_key - length);
  resident.present = true;
  resident.kem = call->kem;
  put_bytes(call, resident.public_key, call->row->public_key_bytes);
  return STATUS_OK;
}

/* Without the tag, a host that missed a change of key would get wrong secrets in silence. */
static status resident_decapsulate(call *call) {
  const size_t offset = call->row->cipher_text_bytes;
  if (call->input_bytes != offset + KEY_TAG_BYTES) return STATUS_WRONG_LENGTH;
  const uint8_t *tag = resident.public_key + call->row->public_key_bytes - KEY_TAG_BYTES;
  if (!resident.present || resident.kem != call->kem ||
      bytes_differ(tag, call->input + offset, KEY_TAG_BYTES))
    return STATUS_NO_RESIDENT_KEY;
  return decapsulate_with(call, resident.secret_key);
}

static status resident_erase(call *call) {
  (void)call;
  wipe(&resident, sizeof resident);
  return STATUS_OK;
}

static status report_last_cost(call *call) {
  store_le32(reserve(call, 4), last_cost.cycles);
  store_le32(reserve(call, 4), last_cost.stack_bytes);
  return STATUS_OK;
}

static const struct {
  status (*run)(call *);
  bool takes_input;
} OPERATIONS[] = {
    [OP_IDENTIFY] = {identify, false},
    [OP_KEYGEN] = {keygen, true},
    [OP_ENCAPSULATE] = {encapsulate, true},
    [OP_DECAPSULATE] = {decapsulate, true},
    [OP_RESIDENT_KEYGEN] = {resident_keygen, true},
    [OP_RESIDENT_PUBLIC_KEY] = {resident_public_key, false},
    [OP_RESIDENT_DECAPSULATE] = {resident_decapsulate, true},
    [OP_RESIDENT_ERASE] = {resident_erase, false},
    [OP_LAST_COST] = {report_last_cost, false},
};

status run_operation(unsigned operation, call *call) {
  if (operation >= sizeof OPERATIONS / sizeof *OPERATIONS) return STATUS_UNKNOWN_OPERATION;
  call->row = nth_kem(call->kem);
  if (!call->row) return STATUS_UNKNOWN_KEM;
  if (call->input_bytes > 0 && !OPERATIONS[operation].takes_input) return STATUS_WRONG_LENGTH;
  return OPERATIONS[operation].run(call);
}
