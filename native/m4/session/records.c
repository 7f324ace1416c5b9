/* Records: Noise's transport messages, whose plaintext is a type and then data. */
#include <string.h>

#include "../words.h"
#include "channel.h"

_Static_assert(AIGIS_SESSION_OVERHEAD_BYTES == LENGTH_BYTES + RECORD_BYTES, "aigis.h must follow");

static void write_record(channel *c, record_type type, const uint8_t *data, size_t length) {
  uint8_t *record = add_frame(c, RECORD_BYTES + length);
  record[0] = (uint8_t)type;
  if (length > 0) memcpy(record + 1, data, length);
  encrypt_with_ad(&c->sending, NULL, 0, record, 1 + length);
}

static bool has_room(const buffer *out, size_t length) {
  size_t room = out->capacity - out->length;
  if (length > room) return false;
  for (room -= length; room >= AIGIS_SESSION_OVERHEAD_BYTES; length -= MAX_DATA_BYTES) {
    if (length <= MAX_DATA_BYTES) return true;
    room -= AIGIS_SESSION_OVERHEAD_BYTES;
  }
  return false;
}

int write_records(channel *c, record_type type, const uint8_t *data, size_t length) {
  if (!has_room(&c->out, length)) return AIGIS_NO_ROOM;
  for (; length > MAX_DATA_BYTES; data += MAX_DATA_BYTES, length -= MAX_DATA_BYTES) {
    write_record(c, PART, data, MAX_DATA_BYTES);
  }
  write_record(c, type, data, length);
  return AIGIS_OK;
}

int check_record_length(const channel *c) {
  if (c->stage == EXPECT_CONFIRM)
    return c->frame_bytes == RECORD_BYTES ? AIGIS_OK : AIGIS_HANDSHAKE_FAILED;
  if (c->frame_bytes < RECORD_BYTES) return AIGIS_BAD_RECORD;
  return c->frame_bytes <= c->in.capacity - c->in.length ? AIGIS_OK : AIGIS_MESSAGE_TOO_LONG;
}

/* Moves the data down by a byte, so that a message's parts lie end to end. */
static void drop_type(uint8_t *record, size_t length) {
  for (; length >= 16; length -= 16, record += 16) {
    UNROLL for (size_t i = 0; i < 16; i += 4) store_word(record + i, load_word(record + i + 1));
  }
  for (size_t i = 0; i < length; i++) record[i] = record[i + 1];
}

int read_record(channel *c) {
  uint8_t *record = c->in.bytes + c->in.length;
  const size_t length = c->frame_bytes - RECORD_BYTES;
  const bool genuine = decrypt_with_ad(&c->receiving, NULL, 0, record, 1 + length);
  const uint8_t type = record[0];

  if (c->stage == EXPECT_CONFIRM) {
    if (!genuine || type != CONFIRM) return AIGIS_HANDSHAKE_FAILED;
    c->stage = EXPECT_RECORD;
    c->sending_stage = BETWEEN_MESSAGES;
    return AIGIS_SESSION_OPENED;
  }
  if (!genuine) return AIGIS_BAD_RECORD;

  /* No part is empty, so a message is under way just when `in` holds data. */
  if (type == END && length == 0 && c->in.length == 0) {
    c->stage = EXPECT_NOTHING;
    return AIGIS_SESSION_ENDED;
  }
  if (type != LAST_PART && !(type == PART && length > 0)) return AIGIS_BAD_RECORD;
  drop_type(record, length);
  c->in.length += length;
  c->has_message = type == LAST_PART;
  return c->has_message ? AIGIS_SESSION_MESSAGE : AIGIS_OK;
}
