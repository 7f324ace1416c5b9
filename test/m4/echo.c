/* A responder on QEMU's UART. It says when it listens, and sends each message back. */
#include "aigis.h"
#include "board.h"

static aigis_session session;
static uint8_t out[AIGIS_SESSION_BUFFER_BYTES], in[AIGIS_SESSION_BUFFER_BYTES];
static const uint8_t SECRET_KEY[AIGIS_HYBRID_SECRET_KEY_BYTES] = {7};

static bool not_random(uint8_t *bytes, size_t length) {
  for (size_t i = 0; i < length; i++) bytes[i] = (uint8_t)i;
  return true;
}

int main(void) {
  uart_start(clock_start().apb1_hz);
  const aigis_session_options options = {
      .secret_key = SECRET_KEY,
      .secret_key_bytes = sizeof SECRET_KEY,
      .random = not_random,
      .send_buffer = out,
      .send_buffer_bytes = sizeof out,
      .receive_buffer = in,
      .receive_buffer_bytes = sizeof in,
  };
  int event = aigis_session_respond(&session, &options);
  uart_write('!');
  while (event >= 0) {
    size_t length;
    event = aigis_session_feed(&session, uart_read());
    const uint8_t *bytes = aigis_session_message(&session, &length);
    if (bytes) aigis_session_send(&session, bytes, length);
    if (event == AIGIS_SESSION_ENDED) aigis_session_end(&session);
    bytes = aigis_session_output(&session, &length);
    while (length--) uart_write(*bytes++);
  }
  return event;
}
