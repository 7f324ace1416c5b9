/* Two sessions in static memory, behind functions that an emulator can call with numbers and
 * arrays. scripts/m4/peer.ts makes the calls. */
#include <string.h>

#include "aigis.h"

/* The session comes first, so a peer's address is also the argument for the library's functions. */
typedef struct {
  aigis_session session;
  uint8_t send_buffer[AIGIS_SESSION_MAX_HANDSHAKE_BYTES];
  uint8_t receive_buffer[AIGIS_SESSION_MAX_HANDSHAKE_BYTES];
  union {
    uint8_t secret_key[AIGIS_MAX_SECRET_KEY_BYTES];
    aigis_prepared_key prepared_key;
  };
  uint32_t admits, asked;
  uint8_t held_back;
} peer;

peer initiator, responder;

typedef struct {
  uint32_t secret_key_bytes, peer_key_bytes, context_bytes, random_bytes;
  uint32_t authorizes, admits, send_buffer_bytes, receive_buffer_bytes, remembers_draw, prepared;
} settings;

static const uint8_t *scripted;
static size_t scripted_bytes;

static bool scripted_random(uint8_t *bytes, size_t length) {
  if (length != scripted_bytes) return false;
  memcpy(bytes, scripted, length);
  return true;
}

static bool authorize(const uint8_t *key, size_t length, void *user) {
  (void)key, (void)length;
  ((peer *)user)->asked++;
  return ((peer *)user)->admits;
}

int peer_prepare(peer *p, const char *kem, const uint8_t *secret_key, size_t length) {
  return aigis_key_prepare(&p->prepared_key, *kem ? kem : NULL, secret_key, length);
}

void peer_destroy_key(peer *p) { aigis_key_destroy(&p->prepared_key); }

/* `extras` is the randomness, and then the context. */
int peer_start(peer *p, const settings *s, const char *kem, const uint8_t *secret_key,
               const uint8_t *peer_key, const uint8_t *extras) {
  static aigis_session_options options;
  memcpy(p->secret_key, secret_key, s->secret_key_bytes);
  scripted = extras, scripted_bytes = s->random_bytes;
  if (!s->remembers_draw) p->session.last_draw = 0;
  p->admits = s->admits, p->asked = 0;
  options = (aigis_session_options){
      .kem = *kem ? kem : NULL,
      .peer_key = s->peer_key_bytes ? peer_key : NULL,
      .peer_key_bytes = s->peer_key_bytes,
      .secret_key = s->secret_key_bytes ? p->secret_key : NULL,
      .secret_key_bytes = s->secret_key_bytes,
      .prepared_key = s->prepared ? &p->prepared_key : NULL,
      .authorize = s->authorizes ? authorize : NULL,
      .user = p,
      .context = extras + s->random_bytes,
      .context_bytes = s->context_bytes,
      .random = scripted_random,
      .send_buffer = p->send_buffer,
      .send_buffer_bytes = s->send_buffer_bytes,
      .receive_buffer = p->receive_buffer,
      .receive_buffer_bytes = s->receive_buffer_bytes,
  };
  return (p == &initiator ? aigis_session_initiate : aigis_session_respond)(&p->session, &options);
}

/* Stops at the first result that is not AIGIS_OK. */
int peer_feed(peer *p, const uint8_t *bytes, size_t length) {
  size_t used;
  return aigis_session_feed_bytes(&p->session, bytes, length, &used);
}

/* Feeds one side all of the other's output but the last byte, which is what sets the work off. */
int peer_relay(peer *to, peer *from, uint8_t damage) {
  size_t length;
  const uint8_t *bytes = aigis_session_output(&from->session, &length);
  to->held_back = bytes[length - 1] ^ damage;
  return peer_feed(to, bytes, length - 1);
}

int peer_feed_held_back(peer *p) { return peer_feed(p, &p->held_back, 1); }

/* The rest copy bytes out, and return their number, or -1 for NULL. */

static int copy(uint8_t *out, const void *bytes, size_t length) {
  return bytes ? (memcpy(out, bytes, length), (int)length) : -1;
}

int peer_output(peer *p, uint8_t *out) {
  size_t length;
  const uint8_t *bytes = aigis_session_output(&p->session, &length);
  return length ? copy(out, bytes, length) : 0;
}

int peer_message(peer *p, uint8_t *out) {
  size_t length;
  const uint8_t *bytes = aigis_session_message(&p->session, &length);
  return copy(out, bytes, length);
}

int peer_key(peer *p, uint8_t *out) {
  size_t length;
  const uint8_t *bytes = aigis_session_peer_key(&p->session, &length);
  return copy(out, bytes, length);
}

int peer_id(peer *p, uint8_t *out) {
  return copy(out, aigis_session_id(&p->session), AIGIS_SESSION_ID_BYTES);
}

int peer_asked(peer *p) { return (int)p->asked; }

int peer_prepared(peer *p, uint8_t *out) {
  return copy(out, &p->prepared_key, sizeof p->prepared_key);
}

/* The session and its buffers, but for the hash that is meant to outlast them. */
int peer_memory(peer *p, uint8_t *out) {
  const int length = copy(out, p, offsetof(peer, secret_key));
  memset(out + offsetof(aigis_session, last_draw), 0, sizeof p->session.last_draw);
  return length;
}
