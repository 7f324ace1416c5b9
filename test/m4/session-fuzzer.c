/* libFuzzer's target for the sessions' reader, in either role and pattern.
 *
 * Random bytes never pass a tag. So an input either edits a genuine opening, or lists records for
 * the genuine peer to encrypt. A model says what the reader must make of each. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "../../native/m4/session/channel.h"

enum { BUFFER_BYTES = AIGIS_SESSION_BUFFER_BYTES };

typedef struct {
  aigis_session started, opened;
  uint8_t opening[BUFFER_BYTES]; /* all that the peer sent until this side opened */
  size_t opening_bytes;
} side;

/* By pattern, and then by role. All sessions share two buffers, which ASan guards. */
static side sides[2][2];
static uint8_t send_buffer[BUFFER_BYTES], receive_buffer[BUFFER_BYTES];
static aigis_session session;

static bool not_random(uint8_t *bytes, size_t length) {
  for (size_t i = 0; i < length; i++) bytes[i] = (uint8_t)rand();
  return true;
}

static bool admit(const uint8_t *key, size_t length, void *user) {
  (void)user;
  return key && length == AIGIS_HYBRID_PUBLIC_KEY_BYTES;
}

/* How many bytes a call takes, which the input chooses. */
static size_t stride = SIZE_MAX;

/* Feeds bytes until a result is not AIGIS_OK, and counts them in `*used`. */
static int feed(aigis_session *to, const uint8_t *bytes, size_t length, size_t *used) {
  int result = AIGIS_OK;
  for (*used = 0; *used < length && result == AIGIS_OK;) {
    const size_t offered = length - *used < stride ? length - *used : stride;
    size_t taken = 1;
    result = stride == 1 ? aigis_session_feed(to, bytes[*used])
                         : aigis_session_feed_bytes(to, bytes + *used, offered, &taken);
    assert(result == AIGIS_OK ? taken == offered : taken <= offered);
    *used += taken;
  }
  return result;
}

static int relay(side *from, side *to) {
  size_t length, used;
  const uint8_t *bytes = aigis_session_output(&from->opened, &length);
  uint8_t *copy = memcpy(to->opening + to->opening_bytes, bytes, length);
  to->opening_bytes += length;
  return feed(&to->opened, copy, length, &used);
}

static void converse(side *initiator, side *responder, bool mutual) {
  static const uint8_t SECRET_KEYS[2][32] = {{1}, {2}};
  uint8_t public_key[AIGIS_HYBRID_PUBLIC_KEY_BYTES], unused[32];
  any_keygen(kem_named(NULL), public_key, unused, SECRET_KEYS[0]);
  aigis_session_options options = {
      .secret_key = SECRET_KEYS[0],
      .secret_key_bytes = 32,
      .authorize = mutual ? admit : NULL,
      .random = not_random,
      .send_buffer = send_buffer,
      .send_buffer_bytes = BUFFER_BYTES,
      .receive_buffer = receive_buffer,
      .receive_buffer_bytes = BUFFER_BYTES,
  };
  assert(aigis_session_respond(&responder->opened, &options) == AIGIS_OK);
  options.authorize = NULL;
  options.peer_key = public_key, options.peer_key_bytes = sizeof public_key;
  options.secret_key = mutual ? SECRET_KEYS[1] : NULL, options.secret_key_bytes = mutual ? 32 : 0;
  assert(aigis_session_initiate(&initiator->opened, &options) == AIGIS_OK);

  initiator->started = initiator->opened, responder->started = responder->opened;
  assert(relay(initiator, responder) == AIGIS_OK);
  assert(relay(responder, initiator) == AIGIS_SESSION_OPENED);
  assert(relay(initiator, responder) == AIGIS_SESSION_OPENED);
}

/* No input is long enough to need three records, so this is checked once, in larger buffers. */
static void check_long_message(const side *from, const side *to) {
  enum { LENGTH = 2 * MAX_DATA_BYTES + 1, FRAMED = LENGTH + 3 * AIGIS_SESSION_OVERHEAD_BYTES };
  static uint8_t message[LENGTH + 1], out[FRAMED], in[LENGTH + RECORD_BYTES];
  aigis_session sender = from->opened, receiver = to->opened;
  ((channel *)&sender)->out = (buffer){out, sizeof out, 0};
  ((channel *)&receiver)->in = (buffer){in, sizeof in, 0};
  not_random(message, sizeof message);

  size_t length;
  assert(aigis_session_send(&sender, message, LENGTH + 1) == AIGIS_NO_ROOM);
  assert(aigis_session_send(&sender, message, LENGTH) == AIGIS_OK);
  assert(feed(&receiver, out, FRAMED, &length) == AIGIS_SESSION_MESSAGE && length == FRAMED);
  const uint8_t *received = aigis_session_message(&receiver, &length);
  assert(length == LENGTH && !memcmp(received, message, LENGTH));
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc, (void)argv;
  for (int mutual = 0; mutual < 2; mutual++) converse(&sides[mutual][0], &sides[mutual][1], mutual);
  check_long_message(&sides[0][0], &sides[0][1]);
  return 0;
}

static void check_stopped(int failure) {
  size_t length;
  assert(aigis_session_feed(&session, 0) == failure);
  assert(aigis_session_send(&session, NULL, 0) == failure);
  assert(!aigis_session_message(&session, &length) && !aigis_session_id(&session));
  aigis_session_output(&session, &length);
  assert(length == 0 || failure == AIGIS_PROTOCOL_MISMATCH);
}

/* The input is a place in the genuine opening, and bytes to XOR in there or to go on with instead.
 * The session must open just when it has read the genuine bytes. */
static void fuzz_opening(const side *s, bool xors, const uint8_t *data, size_t size) {
  if (size < 2) return;
  const size_t at = (size_t)(data[0] << 8 | data[1]) % s->opening_bytes, end = at + size - 2;
  const size_t length = xors && end < s->opening_bytes ? s->opening_bytes : end;
  uint8_t *stream = calloc(s->opening_bytes + size, 1);
  memcpy(stream, s->opening, xors ? s->opening_bytes : at);
  for (size_t i = at; i < end; i++) stream[i] ^= data[2 + i - at];

  size_t used;
  session = s->started;
  const int result = feed(&session, stream, length, &used);
  const bool genuine = length >= s->opening_bytes && !memcmp(stream, s->opening, s->opening_bytes);
  assert(genuine ? result == AIGIS_SESSION_OPENED && used == s->opening_bytes : result <= AIGIS_OK);
  if (result < 0) check_stopped(result);
  free(stream);
}

typedef struct {
  uint8_t message[BUFFER_BYTES];
  size_t length;
  bool ended;
} model;

/* The table of record types, for a plaintext of `length` bytes with its type. */
static int expected_result(model *m, const uint8_t *plaintext, size_t length, bool damaged) {
  if (m->ended || length == 0) return AIGIS_BAD_RECORD;
  if (m->length + length + TAG_BYTES > BUFFER_BYTES) return AIGIS_MESSAGE_TOO_LONG;
  if (damaged) return AIGIS_BAD_RECORD;
  const size_t data_bytes = length - 1;
  memcpy(m->message + m->length, plaintext + 1, data_bytes);
  m->length += data_bytes;
  if (plaintext[0] == 0) return AIGIS_SESSION_MESSAGE;
  if (plaintext[0] == 1 && data_bytes > 0) return AIGIS_OK;
  m->ended = plaintext[0] == 2 && m->length == 0;
  return m->ended ? AIGIS_SESSION_ENDED : AIGIS_BAD_RECORD;
}

/* Four bytes of input make a record: its type, a byte to damage or 0, and its length. */
static void fuzz_records(const side *s, const uint8_t *data, size_t size) {
  static uint8_t frame[LENGTH_BYTES + 4096 + TAG_BYTES];
  model m = {0};
  session = s->opened;
  cipher_state peer = ((channel *)&session)->receiving;

  for (; size >= 4; data += 4, size -= 4) {
    const size_t length = (size_t)(data[2] << 8 | data[3]) % 4096, body = length + TAG_BYTES;
    uint8_t *text = frame + LENGTH_BYTES;
    frame[0] = (uint8_t)(body >> 8), frame[1] = (uint8_t)body;
    for (size_t i = 0; i < length; i++) text[i] = i == 0 ? data[0] : (uint8_t)(i + size);
    const int expected = expected_result(&m, text, length, data[1] != 0);
    encrypt_with_ad(&peer, NULL, 0, text, length);
    text[data[1] * 17u % body] ^= data[1];

    size_t used, received;
    assert(feed(&session, frame, LENGTH_BYTES + body, &used) == expected);
    if (expected < 0) return check_stopped(expected);
    const uint8_t *message = aigis_session_message(&session, &received);
    assert(used == LENGTH_BYTES + body && !message == (expected != AIGIS_SESSION_MESSAGE));
    if (!message) continue;
    assert(received == m.length && !memcmp(message, m.message, received));
    const int sent = aigis_session_send(&session, message, received);
    assert(sent ==
           (received + AIGIS_SESSION_OVERHEAD_BYTES <= BUFFER_BYTES ? AIGIS_OK : AIGIS_NO_ROOM));
    aigis_session_output(&session, &used);
    m.length = 0;
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0) return 0;
  const side *s = &sides[data[0] & 1][data[0] >> 1 & 1];
  stride = (size_t[]){SIZE_MAX, 1, 3, 100}[data[0] >> 4 & 3];
  if (data[0] & 4)
    fuzz_opening(s, data[0] & 8, data + 1, size - 1);
  else
    fuzz_records(s, data + 1, size - 1);
  return 0;
}
