/* Sessions on the host, with buffers that no emulated chip has room for. Each is allocated to size,
 * so that ASan sees a byte too many. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../native/m4/session/channel.h"

enum { LONGEST = 2 * MAX_DATA_BYTES + 1, SMALL = AIGIS_SESSION_BUFFER_BYTES };

static const uint8_t SECRET_KEY[32] = {1};
static uint8_t public_key[AIGIS_HYBRID_PUBLIC_KEY_BYTES], message[LONGEST], small[2][SMALL];
static aigis_session sender, receiver;

static bool not_random(uint8_t *bytes, size_t length) {
  for (size_t i = 0; i < length; i++) bytes[i] = (uint8_t)rand();
  return true;
}

static aigis_session_options sending(uint8_t *out, size_t out_bytes, uint8_t *in, size_t in_bytes) {
  return (aigis_session_options){.peer_key = public_key,
                                 .peer_key_bytes = sizeof public_key,
                                 .random = not_random,
                                 .send_buffer = out,
                                 .send_buffer_bytes = out_bytes,
                                 .receive_buffer = in,
                                 .receive_buffer_bytes = in_bytes};
}

static int initiate(aigis_session_options options) {
  return aigis_session_initiate(&sender, &options);
}

static int relay(aigis_session *from, aigis_session *to) {
  size_t length, used;
  const uint8_t *bytes = aigis_session_output(from, &length);
  const int result = aigis_session_feed_bytes(to, bytes, length, &used);
  assert(used == length);
  return result;
}

/* Sends a message through a buffer of `room` bytes, and gives the sender's result. */
static int send_through(size_t room, size_t length) {
  uint8_t *out = malloc(room), *in = malloc(length + RECORD_BYTES);
  aigis_session_options responding = sending(small[1], SMALL, in, length + RECORD_BYTES);
  responding.peer_key = NULL, responding.peer_key_bytes = 0;
  responding.secret_key = SECRET_KEY, responding.secret_key_bytes = sizeof SECRET_KEY;
  assert(aigis_session_respond(&receiver, &responding) == AIGIS_OK);
  assert(initiate(sending(out, room, small[0], SMALL)) == AIGIS_OK);
  relay(&sender, &receiver), relay(&receiver, &sender);
  assert(relay(&sender, &receiver) == AIGIS_SESSION_OPENED);

  const int result = aigis_session_send(&sender, message, length);
  if (result == AIGIS_OK) {
    size_t received;
    assert(relay(&sender, &receiver) == AIGIS_SESSION_MESSAGE);
    const uint8_t *bytes = aigis_session_message(&receiver, &received);
    assert(received == length && !memcmp(bytes, message, length));
  }
  free(out), free(in);
  return result;
}

static void check_long_messages(void) {
  for (size_t length = MAX_DATA_BYTES - 1; length <= LONGEST; length++) {
    const size_t records = (length + MAX_DATA_BYTES - 1) / MAX_DATA_BYTES;
    const size_t room = length + records * AIGIS_SESSION_OVERHEAD_BYTES;
    assert(send_through(room, length) == AIGIS_OK);
    assert(send_through(room - 1, length) == AIGIS_NO_ROOM);
    assert(send_through(length - 1, length) == AIGIS_NO_ROOM);
    if (length == MAX_DATA_BYTES + 1) length = LONGEST - 2;
  }
}

static void check_buffers(void) {
  const size_t answer = AIGIS_HYBRID_CIPHER_TEXT_BYTES + TAG_BYTES;
  assert(initiate(sending(NULL, SMALL, small[1], SMALL)) == AIGIS_INVALID_OPTIONS);
  assert(initiate(sending(small[0], SMALL, NULL, SMALL)) == AIGIS_INVALID_OPTIONS);
  assert(initiate(sending(small[1], SMALL, small[0], SMALL + 1)) == AIGIS_INVALID_OPTIONS);
  assert(initiate(sending(small[1], SMALL, small[0], SMALL)) == AIGIS_OK);
  assert(initiate(sending(small[0], SMALL, small[1], answer - 1)) == AIGIS_NO_ROOM);
  assert(initiate(sending(small[0], SMALL, small[1], answer)) == AIGIS_OK);

  aigis_session_options lost_context = sending(small[0], SMALL, small[1], SMALL);
  lost_context.context_bytes = 1;
  assert(initiate(lost_context) == AIGIS_INVALID_OPTIONS);
}

int main(void) {
  uint8_t unused[32];
  any_keygen(kem_named(NULL), public_key, unused, SECRET_KEY);
  not_random(message, sizeof message);
  check_long_messages(), check_buffers();
  puts("done");
}
