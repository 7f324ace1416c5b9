/* A session that has read the peer's handshake. The cipher is taken by its contract, and may accept
 * anything and give any text. Eva cannot hold a bound on a sum of two lengths, so it takes each
 * length of the message so far apart, and the time grows with the buffer's size. */
#define AIGIS_STREAMING
#include "any.h"

/* `moving` proves this contract, and `feeding` takes it. */
/*@ requires \valid(record + (0..length));
    assigns record[0..length - 1] \from record[1..length]; */
static void drop_type(uint8_t *record, size_t length);

#include "m4/session/aigis_session.c"
#include "m4/session/records.c"

#ifndef CAPACITY
#define CAPACITY 256
#endif

bool decrypt_with_ad(cipher_state *cipher, const uint8_t *ad, size_t ad_bytes, uint8_t *text,
                     size_t length) {
  //@ assert \valid(text + (0..length + TAG_BYTES - 1));
  return any(0, 1);
}

void wipe_stack(size_t bytes) {}

static uint8_t in[CAPACITY];
static struct {
  channel start;
  uint8_t rest[sizeof(aigis_session) - sizeof(channel)];
} session;
static channel *const c = &session.start;

/* With `held` bytes of a message so far, at any point of the next frame. */
static void feed_one(int held, int phase) {
  const int room = CAPACITY - held;
  c->stage = any(EXPECT_CONFIRM, EXPECT_NOTHING);
  c->in = (buffer){in, CAPACITY, held};
  c->frame_read = phase < LENGTH_BYTES ? phase : any(LENGTH_BYTES, LENGTH_BYTES + room - 1);
  c->frame_bytes = phase < LENGTH_BYTES ? any(0, MAX_FRAME_BYTES) : any(RECORD_BYTES, room);
  if (held > 0 && c->stage == EXPECT_CONFIRM) return;
  c->has_message = false;

  /* After an error the session is wiped, and reads no more. */
  if (aigis_session_feed((aigis_session *)c, any(0, 255)) < 0) return;
  //@ assert c->in.length <= CAPACITY - RECORD_BYTES;
  //@ assert c->stage != EXPECT_CONFIRM || c->in.length == 0;
  if (c->frame_read < LENGTH_BYTES) return;
  //@ assert c->in.length == held && RECORD_BYTES <= c->frame_bytes <= room;
  //@ assert c->frame_read < LENGTH_BYTES + room;
}

/* By induction: any byte takes each of these states to another of them. */
void feeding(void) {
  Frama_C_make_unknown((char *)in, sizeof in);
  for (int held = 0; held <= CAPACITY - RECORD_BYTES; held++) {
    feed_one(held, 0), feed_one(held, 1), feed_one(held, 2);
  }
  /* The first byte after a whole message empties the buffer. */
  *c = (channel){.stage = EXPECT_RECORD, .has_message = true};
  c->in = (buffer){in, CAPACITY, any(0, CAPACITY - RECORD_BYTES)};
  aigis_session_feed((aigis_session *)c, any(0, 255));
  //@ assert c->in.length == 0 && c->frame_read == 1;
}

void moving(void) {
  for (size_t length = 0; length < CAPACITY; length++) drop_type(any_bytes(length + 1), length);
}
