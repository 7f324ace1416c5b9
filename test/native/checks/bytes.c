/* Packing and sampling against their definitions, bit by bit. The portable backend takes the same
 * checks, so all backends equal it. */
#include "harness.h"

/* Strings lie against one end of this or the other, where a sanitizer sees any overhang. */
static uint8_t space[672];

static uint8_t *string_of(size_t length, unsigned round) {
  random_bytes(space, sizeof space);
  return round % 2 ? space + sizeof space - length : space;
}

static int get(const uint8_t *in, size_t index, unsigned width) {
  int value = 0;
  for (size_t i = 0, bit = index * width; i < width; i++, bit++) {
    value |= (in[bit / 8] >> bit % 8 & 1) << i;
  }
  return value;
}

static void set(uint8_t *out, size_t index, unsigned width, int value) {
  for (size_t i = 0, bit = index * width; i < width; i++, bit++) {
    out[bit / 8] = (uint8_t)((out[bit / 8] & ~(1 << bit % 8)) | (value >> i & 1) << bit % 8);
  }
}

/* The values from `first` on, in an order that mixes their low bits between neighbours. */
static int counting(int first, size_t i, int last) {
  const int value = first + (int)(i * 37 % N);
  return value < last ? value : last;
}

CHECK(compress_every_input) {
  for (unsigned width = 1; width <= 11; width++) {
    for (int first = 1 - 4 * Q, round = 0; first < 4 * Q; first += N, round++) {
      poly a;
      for (size_t i = 0; i < N; i++) a.coeffs[i] = (int16_t)counting(first, i, 4 * Q - 1);
      uint8_t *out = string_of(packed_bytes(1, width), (unsigned)round);
      tested->compress(out, &a, width);
      for (size_t i = 0; i < N; i++) {
        REQUIRE(get(out, i, width) == ((residue(a.coeffs[i]) << width) + 3840) / Q % (1 << width));
      }
    }
  }
}

CHECK(decompress_every_input) {
  for (unsigned width = 1; width <= 11; width++) {
    for (unsigned round = 0; round < 48; round++) {
      const unsigned bias = round / 16 << (width - 1);
      uint8_t *in = string_of(packed_bytes(1, width), round);
      for (size_t i = 0; i < N && round % 16 < 8; i++) {
        set(in, i, width, counting((int)(round % 8 * N), i, 2047));
      }
      poly a;
      tested->decompress(&a, in, width, bias);
      for (size_t i = 0; i < N; i++) {
        REQUIRE(a.coeffs[i] == (get(in, i, width) * Q + (int)bias) >> width);
        REQUIRE(a.coeffs[i] < Q);
      }
    }
  }
}

CHECK(encode_every_input) {
  for (int first = 1 - Q, round = 0; first < Q; first += N, round++) {
    poly a, back;
    for (size_t i = 0; i < N; i++) a.coeffs[i] = (int16_t)counting(first, i, Q - 1);
    uint8_t *out = string_of(packed_bytes(1, Q_BITS), (unsigned)round);
    tested->encode(out, &a);
    REQUIRE(!tested->decode(&back, out));
    for (size_t i = 0; i < N; i++) {
      REQUIRE(get(out, i, Q_BITS) == residue(a.coeffs[i]));
      REQUIRE(back.coeffs[i] == residue(a.coeffs[i]));
    }
  }
}

CHECK(decode_sees_each_large_value) {
  for (int value = Q; value < 8192; value++) {
    uint8_t *in = string_of(packed_bytes(1, Q_BITS), (unsigned)value);
    for (size_t i = 0; i < N; i++) set(in, i, Q_BITS, (int)i == value % N ? value : Q - 1);
    poly a;
    REQUIRE(tested->decode(&a, in));
    REQUIRE(a.coeffs[value % N] == value - Q);
  }
}

CHECK(exceeds_sees_each_value) {
  for (int eta = 1; eta <= 8; eta++) {
    poly a = {0};
    for (int value = 1 - Q; value < Q; value++) {
      int16_t *slot = &a.coeffs[(value + Q + 17 * eta) % N];
      *slot = (int16_t)value;
      const bool outside = residue(value) > eta && residue(value) < Q - eta;
      REQUIRE(outside == (tested->exceeds(&a, (unsigned)eta) != 0));
      *slot = 0;
    }
  }
}

CHECK(noise_counts_bits) {
  static const unsigned etas[] = {1, 2, 3, 4, 8};
  for (unsigned round = 0; round < 200; round++) {
    const unsigned eta = etas[round % 5];
    uint8_t *in = string_of(packed_bytes(1, 2 * eta), round);
    for (size_t i = 0; i < 2 * N && round < 20; i++) { /* every coefficient at +-eta, or at 0 */
      set(in, i, eta, round / 5 >> i % 2 & 1 ? -1 : 0);
    }
    poly a;
    tested->noise(&a, in, eta);
    for (size_t i = 0; i < N; i++) {
      REQUIRE(a.coeffs[i] == __builtin_popcount((unsigned)get(in, 2 * i, eta)) -
                                 __builtin_popcount((unsigned)get(in, 2 * i + 1, eta)));
    }
  }
}

/* Rounds 0 to 255 give every pattern of kept and dropped, at q - 1 and q, to each group of eight.
 */
CHECK(rejection_keeps_order) {
  static int16_t room[336];
  for (unsigned round = 0; round < 600; round++) {
    for (unsigned stride = 13; stride <= 16; stride += 3) {
      const size_t count = 32 + 16 * (round % 20);
      uint8_t *in = string_of(count * stride / 8, round / 20);
      for (size_t i = 0; i < count && round < 256; i++) {
        set(in, i, stride, (int)(random_word() << Q_BITS & 0xe000) | (Q - (round >> i % 8 & 1)));
      }
      int16_t *out = room + 336 - count;
      const size_t kept =
          (stride == 13 ? tested->reject_packed : tested->reject_words)(out, in, count);
      size_t expected = 0;
      for (size_t i = 0; i < count; i++) {
        const int candidate = get(in, i, stride) & 0x1fff;
        if (candidate < Q) REQUIRE(out[expected++] == candidate);
      }
      REQUIRE(kept == expected);
    }
  }
}
