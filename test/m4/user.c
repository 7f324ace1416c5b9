/* Someone's firmware, in C or C++. It has its own uses for some of the library's inner names. */
#include "aigis.h"

int hash_start, ntt, compress, aigis_kems, wipe_stack, split, hkdf;

static uint8_t public_key[AIGIS_ENC_768_PUBLIC_KEY_BYTES],
    secret_key[AIGIS_ENC_768_SECRET_KEY_BYTES];

#ifndef KEM_ONLY
AIGIS_LINK_ONLY(AIGIS_ENC_768);

float gain(float level) { return 2 * level; }

int open_session(aigis_session *session, const aigis_session_options *options) {
  return aigis_session_initiate(session, options);
}
#endif

int main(void) {
  static const uint8_t seed[AIGIS_SEED_BYTES] = {0};
  return aigis_keygen(AIGIS_ENC_768, public_key, secret_key, seed);
}
