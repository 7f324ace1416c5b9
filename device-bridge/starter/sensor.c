/* A sensor that opens a session over its UART, sends some readings, ends the session, and after a
 * pause does it again. Each side proves who it is, with Aigis768-X25519. */
#include "aigis.h"
#include "board.h"
#include "keys.h"
#include "seed.h"

AIGIS_LINK_ONLY(AIGIS768_X25519);

/* After a failure the server must give up first, so that both sides start afresh. */
enum { READINGS = 5, READING_MS = 1000, ANSWER_MS = 15000, PAUSE_MS = 15000 };

static aigis_prepared_key key;
static aigis_session session;
static uint8_t send_buffer[AIGIS_SESSION_BUFFER_BYTES], receive_buffer[AIGIS_SESSION_BUFFER_BYTES];

static const aigis_session_options OPTIONS = {
    .peer_key = SERVER_PUBLIC_KEY,
    .peer_key_bytes = sizeof SERVER_PUBLIC_KEY,
    .prepared_key = &key,
    .random = seed_draw,
    .send_buffer = send_buffer,
    .send_buffer_bytes = sizeof send_buffer,
    .receive_buffer = receive_buffer,
    .receive_buffer_bytes = sizeof receive_buffer,
};

/* Put your own sensor here. This one makes up a temperature, in tenths of a degree. */
static int16_t read_temperature(unsigned index) { return (int16_t)(215 + 3 * index); }

static void pause(uint32_t duration_ms) {
  for (const uint32_t start = timer_ms(); timer_ms() - start < duration_ms;) wait_for_interrupt();
}

static void flush(void) {
  size_t length;
  const uint8_t *output = aigis_session_output(&session, &length);
  for (size_t i = 0; i < length; i++) uart_write(output[i]);
}

/* Sends what is waiting, and reads until something happens. Gives AIGIS_OK if nothing does. */
static int next_event(void) {
  flush();
  int event = AIGIS_OK;
  for (const uint32_t start = timer_ms(); event == AIGIS_OK && timer_ms() - start < ANSWER_MS;) {
    if (uart_ready())
      event = aigis_session_feed(&session, uart_read());
    else
      wait_for_interrupt();
  }
  return event;
}

/* True if every reading arrived: the server ends its side only after it has read ours. */
static bool report(void) {
  if (next_event() != AIGIS_SESSION_OPENED) return false;
  for (unsigned i = 0; i < READINGS; i++) {
    if (i > 0) pause(READING_MS);
    const uint16_t tenths = (uint16_t)read_temperature(i);
    const uint8_t reading[] = {tenths >> 8, tenths & 0xff};
    if (aigis_session_send(&session, reading, sizeof reading) != AIGIS_OK) return false;
    flush();
  }
  if (aigis_session_end(&session) != AIGIS_OK) return false;
  int event;
  /* aigis_session_message() has whatever the server writes, such as a new setting. */
  do event = next_event();
  while (event == AIGIS_SESSION_MESSAGE);
  return event == AIGIS_SESSION_ENDED;
}

/* Plain text on the line, between sessions. run.mjs shows it. */
static void complain(const char *text) {
  while (*text) uart_write((uint8_t)*text++);
}

int main(void) {
  const clocks speed = clock_start();
  uart_start(speed.apb1_hz);
#ifdef EMULATOR
  timer_start(168000000); /* QEMU's speed, whatever the firmware sets */
#else
  timer_start(speed.core_hz);
#endif

  const int seeded = seed_start();
  /* If this fails, so does every session. */
  aigis_key_prepare(&key, AIGIS_HYBRID_NAME, SENSOR_SECRET_KEY, sizeof SENSOR_SECRET_KEY);
  for (;; pause(PAUSE_MS)) {
    while (uart_ready()) uart_read(); /* what a failed session left */
    if (seeded == AIGIS_NO_SEED)
      complain("No seed. Run make, and flash the new image.\r\n");
    else if (seeded != AIGIS_OK)
      complain("The seed was not replaced: flash or the RNG failed. Reset the board.\r\n");
    else if (aigis_session_initiate(&session, &OPTIONS) != AIGIS_OK)
      complain("No session: the RNG failed, or a key in keys.h is invalid.\r\n");
    else if (!report())
      complain("The session failed. Is the server running, with this sensor's key?\r\n");
    aigis_session_destroy(&session);
  }
}
