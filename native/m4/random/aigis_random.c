/* A generator from a stored seed.
 *
 * Each start hashes the seed into the next seed and this boot's key, and gives no output until both
 * slots hold the next seed. So whatever a slot holds has never given output, and a power cut, which
 * spoils only the slot being written, leaves a seed in the other. */
#include "../aigis.h"
#include "../wipe_stack.h"
#include "../words.h"
#include "shake.h"

/* What a slot holds. `count` goes up with each write, so it tells which was written last. */
typedef struct {
  uint8_t seed[AIGIS_RANDOM_SEED_BYTES];
  uint32_t count;
  uint8_t check[12];
} record;

typedef struct __attribute__((may_alias)) {
  uint8_t key[PIECE_BYTES];
  uint64_t last_hardware_draw;
  bool (*hardware)(uint8_t *bytes, size_t length);
  bool started;
} generator;

_Static_assert(sizeof(record) == AIGIS_RANDOM_SLOT_BYTES, "aigis.h must follow");
_Static_assert(sizeof(generator) <= sizeof(aigis_random), "aigis_random is too small");

/* The bytes of stack that any of the public functions needs, apart from the user's callbacks. */
enum { RANDOM_STACK = 800 };

/* The last read of a stream, which may have any length. */
static void read_last(hash_stream *stream, uint8_t *out, size_t length) {
  uint8_t lane[8];
  const size_t whole = length - length % sizeof lane;
  sponge_read(stream, out, whole);
  sponge_read(stream, lane, sizeof lane);
  memcpy(out + whole, lane, length - whole);
}

static NEVER_INLINE void write_check(record *r) {
  hash_stream stream;
  shake_open(&stream, FOR_CHECK, r->seed, &r->count, sizeof r->count);
  read_last(&stream, r->check, sizeof r->check);
}

static bool differ(const record *a, const record *b) {
  return bytes_differ((const uint8_t *)a, (const uint8_t *)b, sizeof *a);
}

/* False if the slot is missing, blank, damaged or half written. */
static bool load(const aigis_random_options *o, unsigned slot, record *r) {
  memset(r, 0, sizeof *r);
  if (!o->read(slot, (uint8_t *)r, o->user)) return false;
  record expected = *r;
  write_check(&expected);
  return !differ(r, &expected) && !has_blank_piece(r->seed, sizeof r->seed);
}

/* It reads the slot back, since worn or protected flash may fail in silence. */
static bool store(const aigis_random_options *o, unsigned slot, record *r) {
  record stored;
  r->count++;
  write_check(r);
  return o->write(slot, (const uint8_t *)r, o->user) && load(o, slot, &stored) &&
         !differ(r, &stored);
}

/* Gives the slot to go on from, or AIGIS_NO_SEED. Of two good ones it is the older: a write that
 * was cut at its very end may read well today and badly tomorrow. */
static int load_older(const aigis_random_options *o, record *r) {
  record slots[2];
  const bool good[] = {load(o, 0, &slots[0]), load(o, 1, &slots[1])};
  if (!good[0] && !good[1]) return AIGIS_NO_SEED;
  const int older = !good[0] || (good[1] && slots[1].count < slots[0].count);
  *r = slots[older];
  return older;
}

/* seed || key = SHAKE256(seed || fresh) */
static NEVER_INLINE void advance(record *r, uint8_t key[PIECE_BYTES], const uint8_t *fresh) {
  hash_stream stream;
  shake_open(&stream, FOR_NEXT_SEED, r->seed, fresh, PIECE_BYTES);
  sponge_read(&stream, r->seed, sizeof r->seed);
  sponge_read(&stream, key, PIECE_BYTES);
}

/* The slot that `r` came from goes last, so that it stands until the other is good. */
static int store_both(const aigis_random_options *o, unsigned source, record *r) {
  return store(o, !source, r) && store(o, source, r) ? AIGIS_OK : AIGIS_SEED_NOT_STORED;
}

/* With no hardware, the piece stays as it is. */
static bool draw_hardware(generator *g, uint8_t piece[PIECE_BYTES]) {
  if (!g->hardware) return true;
  return g->hardware(piece, PIECE_BYTES) && is_fresh(&g->last_hardware_draw, piece, PIECE_BYTES);
}

static NEVER_INLINE int install(const aigis_random_options *o, const uint8_t *seed) {
  if (!o->read || !o->write) return AIGIS_INVALID_OPTIONS;
  if (!seed || has_blank_piece(seed, AIGIS_RANDOM_SEED_BYTES)) return AIGIS_NO_SEED;
  record r = {0};
  uint8_t unused_key[PIECE_BYTES];
  const int source = load_older(o, &r);
  advance(&r, unused_key, seed);
  return store_both(o, source == 1, &r);
}

static NEVER_INLINE int start(generator *g, const aigis_random_options *o) {
  if (!o->read || !o->write) return AIGIS_INVALID_OPTIONS;
  record r;
  uint8_t fresh[PIECE_BYTES] = {0};
  const int source = load_older(o, &r);
  if (source < 0) return source;
  *g = (generator){.hardware = o->hardware};
  if (!draw_hardware(g, fresh)) return AIGIS_NO_RANDOMNESS;
  advance(&r, g->key, fresh);
  return store_both(o, (unsigned)source, &r);
}

/* key || bytes = SHAKE256(key || fresh), so the key that remains tells nothing of past output. */
static NEVER_INLINE void generate(generator *g, const uint8_t *fresh, uint8_t *out, size_t length) {
  hash_stream stream;
  shake_open(&stream, FOR_OUTPUT, g->key, fresh, PIECE_BYTES);
  sponge_read(&stream, g->key, sizeof g->key);
  read_last(&stream, out, length);
}

static NEVER_INLINE int fill(generator *g, uint8_t *bytes, size_t length) {
  uint8_t fresh[PIECE_BYTES] = {0};
  if (!g->started) return AIGIS_NO_SEED;
  if (!draw_hardware(g, fresh)) return AIGIS_NO_RANDOMNESS;
  generate(g, fresh, bytes, length);
  return AIGIS_OK;
}

int aigis_random_install(const aigis_random_options *options,
                         const uint8_t seed[AIGIS_RANDOM_SEED_BYTES]) {
  const int result = install(options, seed);
  wipe_stack(RANDOM_STACK);
  return result;
}

int aigis_random_start(aigis_random *random, const aigis_random_options *options) {
  generator *g = (generator *)random;
  const int result = start(g, options);
  if (result == AIGIS_OK)
    g->started = true;
  else
    aigis_random_destroy(random);
  wipe_stack(RANDOM_STACK);
  return result;
}

int aigis_random_fill(aigis_random *random, uint8_t *bytes, size_t length) {
  const int result = fill((generator *)random, bytes, length);
  if (result != AIGIS_OK) wipe(bytes, length);
  wipe_stack(RANDOM_STACK);
  return result;
}

void aigis_random_destroy(aigis_random *random) { wipe(random, sizeof *random); }
