/* All that a program keeps in RAM for one session with Aigis768-X25519, its keys included. */
#include "aigis.h"

struct {
  aigis_session session;
  aigis_session_options options;
  aigis_prepared_key prepared_key;
  uint8_t send_buffer[AIGIS_SESSION_BUFFER_BYTES], receive_buffer[AIGIS_SESSION_BUFFER_BYTES];
  uint8_t secret_key[AIGIS_HYBRID_SECRET_KEY_BYTES], peer_key[AIGIS_HYBRID_PUBLIC_KEY_BYTES];
} one_session;
