/* The NTT in two passes, each of which keeps eight vectors in registers.
 *
 * The outer pass has layers 1 to 3, on vectors 32 coefficients apart. The inner pass has the rest,
 * on 64 adjacent coefficients in each 128 bits. Layers 6 to 8 pair coefficients within a vector.
 * Zipping two vectors rotates the four bits that say which vector and lane a coefficient is in, so
 * one zip sets up each of those layers, and a fourth restores natural order.
 *
 * The bounds below are for the weaker field_scale(), NEON's and WebAssembly's. */
#include "../common/unroll.h"
#include "field.h"
#include "generated/twiddles.h"
#include "kernels.h"

enum { TILES = N / (8 * VEC_LANES), GROUP_STRIDE = 64 * TILES * sizeof(int16_t) };

/* The upper vector of butterfly n, whose partner is `distance` vectors on. */
static ALWAYS_INLINE unsigned top(unsigned n, unsigned distance) {
  return n + (n & ~(distance - 1));
}

/* Cooley-Tukey, with 4 / distance twiddles. Adds q / 2 + 0.12 |bottom| to the bound of the top. */
static ALWAYS_INLINE void forward(vec v[8], unsigned distance, const field_constant *zetas) {
  UNROLL for (unsigned n = 0; n < 4; n++) {
    vec *a = &v[top(n, distance)], *b = a + distance;
    const vec t = field_scale(*b, &zetas[n / distance]);
    *b = field_subtract(*a, t);
    *a = field_add(*a, t);
  }
}

/* Gentleman-Sande. The bound of the top doubles, and the bottom falls below q. */
static ALWAYS_INLINE void backward(vec v[8], unsigned distance, const field_constant *zetas) {
  UNROLL for (unsigned n = 0; n < 4; n++) {
    vec *a = &v[top(n, distance)], *b = a + distance;
    const vec difference = field_subtract(*a, *b);
    *a = field_add(*a, *b);
    *b = field_scale(difference, &zetas[n / distance]);
  }
}

static ALWAYS_INLINE void reduce_tops(vec v[8]) {
  UNROLL for (unsigned i = 0; i < 8; i += 2) v[i] = field_reduce(v[i]);
}

static ALWAYS_INLINE void zip(vec v[8]) {
  UNROLL for (unsigned i = 0; i < 8; i += 2) {
    const vec low = vec_zip_low(v[i], v[i + 1]);
    v[i + 1] = vec_zip_high(v[i], v[i + 1]);
    v[i] = low;
  }
}

/* Reverses the three bits of the lane number, so that zipping meets layers 8, 7, 6 in that order.
 */
static ALWAYS_INLINE void reverse_lanes(vec v[8]) {
  UNROLL for (unsigned i = 0; i < 8; i++) v[i] = vec_shuffle(v[i], REVERSED_LANES);
}

static ALWAYS_INLINE void load_outer(vec v[8], const poly *a, size_t tile) {
  UNROLL for (size_t i = 0; i < 8; i++) v[i] = vec_load(&a->coeffs[VEC_LANES * tile + 32 * i]);
}
static ALWAYS_INLINE void store_outer(poly *a, size_t tile, const vec v[8]) {
  UNROLL for (size_t i = 0; i < 8; i++) vec_store(&a->coeffs[VEC_LANES * tile + 32 * i], v[i]);
}
static ALWAYS_INLINE void load_inner(vec v[8], const poly *a, size_t tile) {
  UNROLL for (size_t i = 0; i < 8; i++) {
    v[i] = vec_gather(&a->coeffs[64 * tile + 8 * i], GROUP_STRIDE);
  }
}
static ALWAYS_INLINE void store_inner(poly *a, size_t tile, const vec v[8]) {
  UNROLL for (size_t i = 0; i < 8; i++) {
    vec_scatter(&a->coeffs[64 * tile + 8 * i], GROUP_STRIDE, v[i]);
  }
}

void simd_ntt(poly *a, unsigned layers) {
  vec v[8];
  for (size_t tile = 0; tile < TILES; tile++) {
    load_outer(v, a, tile);
    forward(v, 4, FORWARD_1[0]);
    forward(v, 2, FORWARD_2[0]);
    forward(v, 1, FORWARD_3[0]);
    store_outer(a, tile, v);
  }
  for (size_t tile = 0; tile < TILES; tile++) {
    load_inner(v, a, tile);
    forward(v, 2, FORWARD_4[tile]); /* < 4q, and one more layer would overflow */
    reduce_tops(v);
    forward(v, 1, FORWARD_5[tile]); /* < 1.8q */
    zip(v);
    forward(v, 1, FORWARD_6[tile]);
    zip(v);
    forward(v, 1, FORWARD_7[tile]);
    zip(v);
    if (layers == 8) forward(v, 1, FORWARD_8[tile]); /* < 4.2q */
    zip(v);
    UNROLL for (unsigned i = 0; i < 8; i++) v[i] = field_reduce(v[i]);
    store_inner(a, tile, v);
  }
}

/* Two layers take a sum to 4q, so every second layer reduces its sums. */
void simd_inverse_ntt(poly *a, unsigned layers) {
  vec v[8];
  for (size_t tile = 0; tile < TILES; tile++) {
    load_inner(v, a, tile);
    reverse_lanes(v);
    zip(v);
    if (layers == 8) {
      backward(v, 1, BACKWARD_8[tile]);
    } else { /* the missing layer's factor of two, so that one scaling serves both depths */
      UNROLL for (unsigned i = 0; i < 8; i++) v[i] = field_add(v[i], v[i]);
    }
    zip(v);
    backward(v, 1, BACKWARD_7[tile]);
    reduce_tops(v);
    zip(v);
    backward(v, 1, BACKWARD_6[tile]);
    zip(v);
    backward(v, 1, BACKWARD_5[tile]);
    reduce_tops(v);
    backward(v, 2, BACKWARD_4[tile]);
    reverse_lanes(v);
    store_inner(a, tile, v);
  }
  for (size_t tile = 0; tile < TILES; tile++) {
    load_outer(v, a, tile);
    backward(v, 1, BACKWARD_3[0]);
    reduce_tops(v);
    backward(v, 2, BACKWARD_2[0]);
    backward(v, 4, BACKWARD_1[0]); /* its twiddle carries the 1 / 256 */
    UNROLL for (unsigned i = 0; i < 4; i++) v[i] = field_scale(v[i], &ONE_256TH);
    store_outer(a, tile, v);
  }
}
