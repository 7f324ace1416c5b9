/* Bit strings of any width. Eight values of w bits are w bytes, so each 128 bits of a vector pack
 * or unpack one group of whole bytes. */
#ifndef AIGIS_SIMD_BITS_H
#define AIGIS_SIMD_BITS_H

#include <string.h>

#include "../backend.h"
#include "../common/unroll.h"
#include "generated/bit_layouts.h"
#include "vec.h"

enum { VEC_GROUPS = VEC_LANES / 8 };

/* Unpacks groups from the 16 bytes that start `lead` bytes before each. */
typedef struct {
  vec high, low;
  vec_u16 lift;
  unsigned width, lead;
} unpacker;

/* The layout is opaque, or clang would turn `lift` into shifts that SIMD128 does lane by lane. */
static ALWAYS_INLINE unpacker unpacker_for(unsigned width, unsigned lead) {
  const bit_layout *layout = &BIT_LAYOUTS[opaque(width - 1)];
  const vec_u16 shift = (vec_u16)vec_splat((int)lead * 0x0101);
  return (unpacker){(vec)((vec_u16)vec_gather(layout->high, 0) + shift),
                    (vec)((vec_u16)vec_gather(layout->low, 0) + shift),
                    (vec_u16)vec_gather(layout->lift, 0), width, lead};
}

/* Each lane takes the last two bytes of its value, and a multiplication lifts the value to the top.
 * Only at 11 and 13 bits can a value reach into a third byte. */
static ALWAYS_INLINE vec unpack(const unpacker *u, const uint8_t *in) {
  const vec bytes = vec_gather(in - u->lead, u->width);
  vec_u16 top = (vec_u16)vec_shuffle(bytes, u->high) * u->lift;
  if (u->width == 11 || u->width == 13) top |= (vec_u16)vec_shuffle(bytes, u->low) * u->lift >> 8;
  return (vec)(top >> (16 - u->width));
}

/* Width is 1..11 or 13. Loads overhang forwards in the first half of the string and backwards
 * in the second, so that none leaves it. */
static ALWAYS_INLINE void unpack_poly(poly *a, const uint8_t *in, unsigned width) {
  for (size_t half = 0; half < 2; half++) {
    const unpacker u = unpacker_for(width, half ? 16 - width : 0);
    for (size_t i = N / 2 * half; i < N / 2 * (half + 1); i += VEC_LANES) {
      vec_store(&a->coeffs[i], unpack(&u, in));
      in += VEC_GROUPS * width;
    }
  }
}

/* Joins neighbours three times over. Needs 0 <= a < 2^width, and width <= 13. */
static ALWAYS_INLINE vec pack(vec a, unsigned width) {
  const vec weights = (vec)((vec_u32){0} + (1 + (0x10000u << width)));
  const vec_u64 twos = (vec_u64)vec_multiply_pairs(a, weights);
  /* With a narrower count, clang would shift SIMD128's lanes one at a time. */
  const uint64_t two = 2 * (uint64_t)width, four = 2 * two;
  const vec_u64 fours = (twos & 0xffffffff) | twos >> 32 << two;
  const vec_u64 upper = vec_zip_high64(fours, fours);
  return (vec)vec_zip_low64(fours | upper << four, upper >> (64 - four));
}

/* Stores overhang forwards, so they go through a buffer with room for that. */
static ALWAYS_INLINE void pack_poly(uint8_t *out, const poly *a, unsigned width) {
  uint8_t buffer[N / 8 * Q_BITS + 16], *next = buffer;
  for (size_t i = 0; i < N; i += VEC_LANES, next += VEC_GROUPS * width) {
    vec_scatter(next, width, pack(vec_load(&a->coeffs[i]), width));
  }
  memcpy(out, buffer, packed_bytes(1, width));
}

#endif
