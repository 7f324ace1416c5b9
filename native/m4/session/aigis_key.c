/* The public functions of prepared keys. */
#include "../../common/secret.h"
#include "../wipe_stack.h"
#include "handshake.h"

_Static_assert(sizeof(static_key) <= sizeof(aigis_prepared_key), "aigis_prepared_key is too small");

/* What is left once the KEM has wiped its own. */
enum { PREPARE_STACK = 128 };

int aigis_key_prepare(aigis_prepared_key *prepared, const char *name, const uint8_t *secret_key,
                      size_t secret_key_bytes) {
  static_key *key = (static_key *)prepared;
  aigis_key_destroy(prepared);
  const kem_row *kem = kem_named(name);
  if (!kem) return AIGIS_UNKNOWN_KEM;
  if (!secret_key || secret_key_bytes != kem->secret_key_bytes) return AIGIS_INVALID_SECRET_KEY;
  const int result = expand_secret_key(kem, &key->expanded, secret_key);
  wipe_stack(PREPARE_STACK);
  if (result == AIGIS_OK) key->kem = kem;
  return result;
}

void aigis_key_destroy(aigis_prepared_key *prepared) { wipe(prepared, sizeof *prepared); }
