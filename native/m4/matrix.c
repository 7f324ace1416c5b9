/* An entry of the matrix, multiplied in as it is sampled. Only public data steers this code. */
#include <string.h>

#include "group.h"
#include "poly.h"
#include "stream.h"

enum {
  PACKED_PIECE = 8 * Q_BITS, /* whole lanes and whole groups: 64 candidates */
  WORDS_PIECE = 96,
  MULTIPLE = 4,    /* products go in fours, so up to three values wait for the next piece */
  TAIL_FROM = 249, /* with this many kept, the bytes after the last whole group are used too */
  /* Values are written over the bytes that they came from, and gain three bytes a group on them. */
  HEAD_START = 28,
};
_Static_assert(HEAD_START >= 2 * (MULTIPLE - 1) + 7 * (2 * GROUP - Q_BITS),
               "values overtake bytes");

typedef struct {
  hash_stream xof;
  poly *sum;
  const poly *factor;
  uint16_t done;   /* coefficients multiplied in */
  uint8_t waiting; /* and those kept since */
  uint8_t layers;
  union {
    int16_t values[MULTIPLE + 8 * GROUP];
    uint32_t pairs[(MULTIPLE + 8 * GROUP) / 2];
    struct {
      uint8_t gap[HEAD_START], bytes[PACKED_PIECE];
    };
  };
} entry;

/* The store is unconditional: one in an IT block derails Unicorn when it traces memory. */
static ALWAYS_INLINE int16_t *keep_if_below_q(int16_t *out, uint32_t candidate) {
  __asm__("strh %[candidate], [%[out]]\n"
          "cmp %[candidate], %[q]\n"
          "it lo\n"
          "addlo %[out], #2"
          : [out] "+l"(out)
          : [candidate] "l"(candidate), [q] "r"(Q)
          : "cc", "memory");
  return out;
}

static NEVER_INLINE void keep_groups(entry *e, size_t groups) {
  int16_t *out = e->values + e->waiting;
  for (const uint8_t *in = e->bytes; groups > 0; groups--, in += Q_BITS) {
    const group g = load_group(in, Q_BITS);
    UNROLL for (unsigned i = 0; i < GROUP; i++) {
      out = keep_if_below_q(out, get_value(&g, i, Q_BITS));
    }
  }
  e->waiting = out - e->values;
}

static NEVER_INLINE void keep_words(entry *e) {
  int16_t *out = e->values + e->waiting;
  for (const uint8_t *in = e->bytes; in < e->bytes + WORDS_PIECE; in += 2 * GROUP) {
    const group g = load_group(in, 16);
    UNROLL for (unsigned i = 0; i < GROUP; i++) {
      out = keep_if_below_q(out, low_bits(get_value(&g, i, 16), Q_BITS));
    }
  }
  e->waiting = out - e->values;
}

/* Keeps the whole candidates of less than a group, and returns how many bytes they touched. */
static NEVER_INLINE size_t keep_tail(entry *e, const uint8_t *rest, size_t length) {
  size_t bit = 0;
  for (; bit + Q_BITS <= 8 * length; bit += Q_BITS) {
    const uint32_t candidate = low_bits(load_word(rest + bit / 8) >> bit % 8, Q_BITS);
    if (candidate < Q) e->values[e->waiting++] = candidate;
  }
  return (bit + 7) / 8;
}

/* Multiplies in what it can, and returns whether the entry is complete. */
static bool multiply_waiting(entry *e) {
  const size_t ready = e->waiting - e->waiting % MULTIPLE, left = N - e->done;
  const size_t count = ready < left ? ready : left;
  if (count == 0) return false;
  multiply_add(e->layers, e->sum, e->factor, e->values, e->done, count);
  e->pairs[0] = e->pairs[count / 2];
  e->pairs[1] = e->pairs[count / 2 + 1];
  e->waiting -= count;
  e->done += count;
  return e->done == N;
}

static void sample_words(entry *e) {
  do {
    stream_read(&e->xof, e->bytes, WORDS_PIECE);
    keep_words(e);
  } while (!multiply_waiting(e));
}

/* The scheme's buffer is `fresh` bytes of the XOF followed by the rest of the buffer before. It
 * passes through here in pieces, of which the last has at most 88 fresh bytes and 12 old ones. */
static void sample_packed(entry *e, size_t fresh, size_t refill) {
  uint8_t rest[16];
  size_t rest_start = 0, rest_end = 0;
  for (;; fresh = refill) {
    for (; fresh > PACKED_PIECE; fresh -= PACKED_PIECE) {
      stream_read(&e->xof, e->bytes, PACKED_PIECE);
      keep_groups(e, PACKED_PIECE / Q_BITS);
      if (multiply_waiting(e)) return;
    }
    stream_read(&e->xof, e->bytes, fresh);
    memcpy(e->bytes + fresh, rest + rest_start, rest_end - rest_start);
    const size_t length = fresh + rest_end - rest_start, groups = length / Q_BITS;
    keep_groups(e, groups);
    rest_end = length % Q_BITS;
    memcpy(rest, e->bytes + groups * Q_BITS, rest_end);
    if (multiply_waiting(e)) return;
    rest_start = e->done + e->waiting >= TAIL_FROM ? keep_tail(e, rest, rest_end) : 0;
    if (multiply_waiting(e)) return;
  }
}

void multiply_add_entry(const aigis_kem *kem, poly *sum, const poly *b, const uint8_t *rho,
                        unsigned first, unsigned second) {
  entry e;

  memcpy(e.bytes, rho, SEED_BYTES);
  e.bytes[SEED_BYTES] = first;
  e.bytes[SEED_BYTES + 1] = second;
  stream_open(&e.xof, kem->suite, HASH_XOF, e.bytes, SEED_BYTES + 2);
  e.layers = kem->ntt_layers;
  e.sum = sum;
  e.factor = b;
  e.done = e.waiting = 0;

  const bool sm3 = kem->suite == SUITE_SM3;
  if (kem->sampler == SAMPLER_WORDS)
    sample_words(&e);
  else
    sample_packed(&e, sm3 ? 480 : 504, sm3 ? 32 : 168);
}
