/* From the options to the first record:
 *
 *   hello, handshake ->
 *                    <- hello, handshake
 *   confirm          ->                    */
#include "../../common/secret.h"
#include "channel.h"

static const char VERSION[] = "aigis-kem/1 ";

/* The most that a peer's hello may have, and room for the longest of ours. */
enum { MAX_HELLO_BYTES = 255, OWN_HELLO_BYTES = 64 };

/* Writes this side's hello, without its length, and returns that. */
static size_t spell_hello(uint8_t out[OWN_HELLO_BYTES], const handshake *hs) {
  const char *parts[] = {VERSION, hs->mutual ? "Noise_pqIK_" : "Noise_pqNK_", hs->kem->name,
                         "_ChaChaPoly_SHA256"};
  size_t length = 0;
  for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
    for (const char *letter = parts[i]; *letter; letter++) {
      if (*letter != '-' || parts[i] != hs->kem->name) out[length++] = (uint8_t)*letter;
    }
  }
  return length;
}

void write_hello(channel *c) {
  uint8_t hello[OWN_HELLO_BYTES];
  const size_t length = spell_hello(hello, &c->handshake);
  memcpy(add_frame(c, length), hello, length);
}

int read_hello(channel *c) {
  uint8_t hello[OWN_HELLO_BYTES];
  const size_t length = spell_hello(hello, &c->handshake);
  if (c->frame_bytes != length || bytes_differ(hello, c->in.bytes, length))
    return AIGIS_PROTOCOL_MISMATCH;
  c->stage = EXPECT_HANDSHAKE;
  return AIGIS_OK;
}

static size_t message_bytes(const handshake *hs, bool from_initiator) {
  return from_initiator ? first_message_bytes(hs) : second_message_bytes(hs);
}

static bool overlap(const buffer *a, const buffer *b) {
  const uintptr_t first = (uintptr_t)a->bytes, second = (uintptr_t)b->bytes;
  return first - second < b->capacity || second - first < a->capacity;
}

/* Settles the KEM, and takes this side's key in either form. */
static int take_keys(handshake *hs, const aigis_session_options *o) {
  const static_key *prepared = (const static_key *)o->prepared_key;
  if (prepared && !prepared->kem) return AIGIS_INVALID_SECRET_KEY;
  const kem_row *kem = prepared && !o->kem ? prepared->kem : kem_named(o->kem);
  if (!kem) return AIGIS_UNKNOWN_KEM;
  if (prepared && prepared->kem != kem) return AIGIS_INVALID_SECRET_KEY;
  if (o->peer_key_bytes != (o->peer_key ? kem->public_key_bytes : 0u))
    return AIGIS_INVALID_PUBLIC_KEY;
  if (o->secret_key_bytes != (o->secret_key ? kem->secret_key_bytes : 0u))
    return AIGIS_INVALID_SECRET_KEY;
  hs->kem = kem;
  hs->prepared_s = prepared ? &prepared->expanded : NULL;
  hs->secret_key = o->secret_key;
  return AIGIS_OK;
}

int configure(channel *c, const aigis_session_options *o, bool initiator) {
  handshake *hs = &c->handshake;
  const buffer out = {o->send_buffer, o->send_buffer_bytes, 0};
  const buffer in = {o->receive_buffer, o->receive_buffer_bytes, 0};

  /* An option that would be ignored is refused: its caller expects a check that is not made. */
  const bool has_key = o->secret_key || o->prepared_key;
  const bool suits_role = initiator ? o->peer_key && !o->authorize : has_key && !o->peer_key;
  if (!suits_role || (o->secret_key && o->prepared_key)) return AIGIS_INVALID_OPTIONS;
  if (!o->random || !out.bytes || !in.bytes || overlap(&out, &in)) return AIGIS_INVALID_OPTIONS;
  if (o->context_bytes > 0 && !o->context) return AIGIS_INVALID_OPTIONS;
  const int result = take_keys(hs, o);
  if (result != AIGIS_OK) return result;
  hs->mutual = initiator ? has_key : o->authorize != NULL;

  /* With room for all three frames, the handshake never waits for the output to be taken. */
  const size_t frames =
      3 * LENGTH_BYTES + OWN_HELLO_BYTES + message_bytes(hs, initiator) + RECORD_BYTES;
  if (out.capacity < frames || in.capacity < message_bytes(hs, !initiator)) return AIGIS_NO_ROOM;

  c->initiator = initiator;
  c->out = out, c->in = in;
  c->authorize = o->authorize, c->user = o->user;
  return AIGIS_OK;
}

int begin(channel *c, const aigis_session_options *o) {
  handshake *hs = &c->handshake;

  /* The protocol name follows the version. The prologue is the hello's frame, then the context. */
  write_hello(c);
  const size_t name = LENGTH_BYTES + sizeof VERSION - 1;
  initialize_symmetric(&hs->symmetric, c->out.bytes + name, c->out.length - name, c->out.bytes,
                       c->out.length, o->context, o->context_bytes);
  c->stage = EXPECT_HELLO;

  /* The receive buffer is still free, and any message is longer than a key. */
  uint8_t *own_key = c->in.bytes;
  if ((hs->mutual || !c->initiator) && !own_public_key(hs, own_key))
    return AIGIS_INVALID_SECRET_KEY;

  /* The pre-message is the responder's s. */
  mix_hash(&hs->symmetric, c->initiator ? o->peer_key : own_key, hs->kem->public_key_bytes);
  if (!c->initiator) {
    c->out.length = 0; /* a responder sends nothing until it is spoken to */
    return AIGIS_OK;
  }
  uint8_t *message = add_frame(c, first_message_bytes(hs));
  return write_first_message(hs, message, o->peer_key, own_key) ? AIGIS_OK
                                                                : AIGIS_INVALID_PUBLIC_KEY;
}

/* configure() saw to it that either fits the buffer. */
int check_opening_length(const channel *c) {
  const bool right = c->stage == EXPECT_HELLO
                         ? 0 < c->frame_bytes && c->frame_bytes <= MAX_HELLO_BYTES
                         : c->frame_bytes == message_bytes(&c->handshake, !c->initiator);
  return right ? AIGIS_OK : AIGIS_HANDSHAKE_FAILED;
}

int read_request(channel *c) {
  return read_first_message(&c->handshake, c->in.bytes) ? AIGIS_OK : AIGIS_HANDSHAKE_FAILED;
}

/* Anyone can replay a first message, so the session opens only with the initiator's confirm. */
int write_answer(channel *c) {
  handshake *hs = &c->handshake;
  write_hello(c);
  if (!write_second_message(hs, add_frame(c, second_message_bytes(hs)), c->in.bytes))
    return AIGIS_HANDSHAKE_FAILED;
  finish_handshake(hs, false, &c->sending, &c->receiving);
  c->stage = EXPECT_CONFIRM;
  return AIGIS_OK;
}

int read_answer(channel *c) {
  if (!read_second_message(&c->handshake, c->in.bytes)) return AIGIS_HANDSHAKE_FAILED;
  finish_handshake(&c->handshake, true, &c->sending, &c->receiving);
  write_records(c, CONFIRM, NULL, 0);
  c->stage = EXPECT_RECORD;
  c->sending_stage = BETWEEN_MESSAGES;
  return AIGIS_SESSION_OPENED;
}
