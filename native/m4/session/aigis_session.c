/* The public functions of sessions. They cut the stream into frames, call the user's functions, and
 * wipe. No secret is on the stack or in a register while the user's code runs. */
#include "../../common/secret.h"
#include "../random/fresh.h"
#include "../wipe_stack.h"
#include "channel.h"

_Static_assert(sizeof(channel) <= offsetof(aigis_session, last_draw), "aigis_session is too small");
_Static_assert(_Alignof(channel) <= _Alignof(aigis_session), "aigis_session is not aligned");

/* The bytes of stack that a step needs, apart from the KEM's, which wipes its own. */
enum { HANDSHAKE_STACK = 1024, RECORD_STACK = 640 };

/* Runs a step in a frame of its own, below this one, and leaves nothing of it there. */
static __attribute__((noinline)) int wiped(int step(channel *), channel *c, size_t stack) {
  const int result = step(c);
  wipe_stack(stack);
  return result;
}

static void destroy(channel *c) {
  if (c->out.bytes) wipe(c->out.bytes, c->out.capacity);
  if (c->in.bytes) wipe(c->in.bytes, c->in.capacity);
  wipe(c, offsetof(aigis_session, last_draw));
}

/* A responder that has read another hello still sends its own, so that both ends can name it. */
static int fail(channel *c, int failure) {
  const bool owes_hello = failure == AIGIS_PROTOCOL_MISMATCH && !c->initiator;
  const kem_row *kem = c->handshake.kem;
  const bool mutual = c->handshake.mutual;
  const buffer out = {c->out.bytes, c->out.capacity, 0};
  destroy(c);
  if (owes_hello) {
    c->handshake.kem = kem, c->handshake.mutual = mutual, c->out = out;
    write_hello(c);
  }
  return c->failure = failure;
}

static int refusal(const channel *c) { return c->failure ? c->failure : AIGIS_NOT_OPEN; }

static int start(aigis_session *session, const aigis_session_options *options, bool initiator) {
  channel *c = (channel *)session;
  wipe(c, offsetof(aigis_session, last_draw));
  int result = configure(c, options, initiator);
  if (result != AIGIS_OK) return fail(c, result);
  uint8_t *draw = c->handshake.random;
  const size_t length = random_bytes(&c->handshake, initiator);
  const bool drawn = options->random(draw, length) && is_fresh(&session->last_draw, draw, length);
  result = drawn ? begin(c, options) : AIGIS_NO_RANDOMNESS;
  wipe_stack(HANDSHAKE_STACK);
  return result == AIGIS_OK ? result : fail(c, result);
}

int aigis_session_initiate(aigis_session *session, const aigis_session_options *options) {
  return start(session, options, true);
}

int aigis_session_respond(aigis_session *session, const aigis_session_options *options) {
  return start(session, options, false);
}

static int read_frame(channel *c) {
  if (c->stage == EXPECT_HELLO) return read_hello(c);
  if (c->stage != EXPECT_HANDSHAKE) return wiped(read_record, c, RECORD_STACK);
  if (c->initiator) return wiped(read_answer, c, HANDSHAKE_STACK);

  const handshake *hs = &c->handshake;
  const int result = wiped(read_request, c, HANDSHAKE_STACK);
  if (result != AIGIS_OK) return result;
  if (hs->mutual && !c->authorize(hs->rs, hs->kem->public_key_bytes, c->user))
    return AIGIS_NOT_AUTHORIZED;
  return wiped(write_answer, c, HANDSHAKE_STACK);
}

/* A length is checked as soon as it is whole. None that passes is 0, or more than `in` can take. */
static int read_length_byte(channel *c, uint8_t byte) {
  if (c->stage == EXPECT_NOTHING) return AIGIS_BAD_RECORD;
  c->frame_bytes = (uint16_t)(c->frame_bytes << 8 | byte);
  if (++c->frame_read < LENGTH_BYTES) return AIGIS_OK;
  return c->stage < EXPECT_CONFIRM ? check_opening_length(c) : check_record_length(c);
}

/* Copies as much as the frame still lacks, and returns how much that was. */
static size_t take_body(channel *c, const uint8_t *bytes, size_t length) {
  const size_t filled = c->frame_read - LENGTH_BYTES, lacking = c->frame_bytes - filled;
  const size_t taken = length < lacking ? length : lacking;
  memcpy(c->in.bytes + c->in.length + filled, bytes, taken);
  c->frame_read += taken;
  return taken;
}

int aigis_session_feed_bytes(aigis_session *session, const uint8_t *bytes, size_t length,
                             size_t *used) {
  channel *c = (channel *)session;
  *used = 0;
  if (c->stage == STOPPED) return refusal(c);
  if (c->has_message) {
    wipe(c->in.bytes, c->in.length + 1); /* the data has moved down by a byte, over its type */
    c->in.length = 0;
    c->has_message = false;
  }
  int result = AIGIS_OK;
  while (result == AIGIS_OK && *used < length) {
    if (c->frame_read < LENGTH_BYTES) {
      result = read_length_byte(c, bytes[(*used)++]);
      continue;
    }
    *used += take_body(c, bytes + *used, length - *used);
    if (c->frame_read < LENGTH_BYTES + c->frame_bytes) break;
    c->frame_read = 0;
    result = read_frame(c);
  }
  return result < 0 ? fail(c, result) : result;
}

int aigis_session_feed(aigis_session *session, uint8_t byte) {
  size_t used;
  return aigis_session_feed_bytes(session, &byte, 1, &used);
}

const uint8_t *aigis_session_output(aigis_session *session, size_t *length) {
  channel *c = (channel *)session;
  *length = c->out.length;
  c->out.length = 0;
  return c->out.bytes;
}

const uint8_t *aigis_session_message(const aigis_session *session, size_t *length) {
  const channel *c = (const channel *)session;
  *length = c->has_message ? c->in.length : 0;
  return c->has_message ? c->in.bytes : NULL;
}

static int send(channel *c, record_type type, const uint8_t *data, size_t length,
                sending_stage next) {
  if (c->sending_stage == MAY_NOT_SEND) return refusal(c);
  if (type == END && c->sending_stage == INSIDE_MESSAGE) return AIGIS_NOT_OPEN;
  if (type == PART && length == 0) return AIGIS_OK; /* the protocol has no empty part */
  const int result = write_records(c, type, data, length);
  wipe_stack(RECORD_STACK);
  if (result == AIGIS_OK) c->sending_stage = next;
  return result;
}

int aigis_session_send(aigis_session *session, const uint8_t *message, size_t length) {
  return send((channel *)session, LAST_PART, message, length, BETWEEN_MESSAGES);
}

int aigis_session_send_part(aigis_session *session, const uint8_t *part, size_t length) {
  return send((channel *)session, PART, part, length, INSIDE_MESSAGE);
}

int aigis_session_end(aigis_session *session) {
  return send((channel *)session, END, NULL, 0, MAY_NOT_SEND);
}

const uint8_t *aigis_session_id(const aigis_session *session) {
  const channel *c = (const channel *)session;
  return c->stage >= EXPECT_RECORD ? c->handshake.symmetric.h : NULL;
}

const uint8_t *aigis_session_peer_key(const aigis_session *session, size_t *length) {
  const channel *c = (const channel *)session;
  const bool proven = c->stage >= EXPECT_RECORD && c->authorize;
  *length = proven ? c->handshake.kem->public_key_bytes : 0;
  return proven ? c->handshake.rs : NULL;
}

void aigis_session_destroy(aigis_session *session) { destroy((channel *)session); }
