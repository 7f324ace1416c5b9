/* Carries worst-case bounds through a backend's real NTT and products.
 *
 * Their source is compiled here with its five field operations replaced. Each lane then holds not a
 * value but the largest magnitude that the value could have, and goes through the same loads,
 * shuffles and twiddles. Sums add their bounds. A scaling or a reduction tries the real operation
 * on every input within the bound. The check fails if a bound leaves an int16, or a result is not
 * below q. */
#include "checks/harness.h"

#ifdef PORTABLE
#include "portable/field.h"
typedef int16_t value;
typedef int16_t constant;
enum { LANES = 1 };
#define LANE(x, i) ((void)(i), &(x))[0]
#else
#include "simd/field.h"
typedef vec value;
typedef const field_constant *constant;
enum { LANES = VEC_LANES };
#define LANE(x, i) (x)[i]
#endif

static int16_t peak;

static int16_t fits(int bound) {
  REQUIRE(bound <= INT16_MAX);
  if (bound > peak) peak = (int16_t)bound;
  return (int16_t)bound;
}

static value bound_of_sum(value a, value b) {
  for (int i = 0; i < LANES; i++) LANE(a, i) = fits(LANE(a, i) + LANE(b, i));
  return a;
}

/* Montgomery's (a b - m q) / 2^16 is exact, with |m| <= 2^15. */
static value bound_of_product(value a, value b) {
  for (int i = 0; i < LANES; i++) {
    REQUIRE(LANE(a, i) < 2 * Q && LANE(b, i) < 2 * Q);
    LANE(a, i) = fits((LANE(a, i) * LANE(b, i) + 32768 * Q) >> 16);
  }
  return a;
}

/* All ones where a > b, for vectors and for scalars. */
#define ABOVE(a, b) ((value)(((a) > (b)) * (value)(LANES == 1 ? zero - 1 : zero + 1)))

static value sweep(value bound, const constant *factor) {
  const value zero = {0};
  value worst = zero;
  int widest = 0;
  for (int i = 0; i < LANES; i++) widest = LANE(bound, i) > widest ? LANE(bound, i) : widest;
  for (int x = -widest; x <= widest; x++) {
    const value size = zero + (int16_t)(x < 0 ? -x : x), input = zero + (int16_t)x;
    const value output = factor ? field_scale(input, *factor) : field_reduce(input);
    const value magnitude = (output ^ (output >> 15)) - (output >> 15);
    worst ^= (worst ^ magnitude) & ABOVE(magnitude, worst) & ~ABOVE(size, bound);
  }
  return worst;
}

static value bound_of_scaling(value a, constant factor) { return sweep(a, &factor); }
static value bound_of_reduction(value a) { return sweep(a, NULL); }

#define field_add bound_of_sum
#define field_subtract bound_of_sum
#define field_multiply bound_of_product
#define field_scale bound_of_scaling
#define field_reduce bound_of_reduction

#ifdef PORTABLE
#include "portable/ntt.c"
#define KERNEL(name) portable_##name
#else
#include "simd/ntt.c"
#include "simd/products.c"
#define KERNEL(name) simd_##name
#endif

static poly inputs[4];

static poly *below_q(void) {
  for (size_t i = 0; i < 4 * N; i++) inputs[i / N].coeffs[i % N] = Q - 1;
  peak = 0;
  return inputs;
}

/* Writes the largest bound on the way, and the largest in the result. */
static void report(const poly *result) {
  int16_t bounds[2] = {peak, 0};
  for (size_t i = 0; i < N; i++) {
    if (result->coeffs[i] > bounds[1]) bounds[1] = result->coeffs[i];
  }
  REQUIRE(bounds[1] < Q);
  host_write(bounds, sizeof bounds);
}

CHECK(bounds) {
  poly out;
  for (unsigned layers = 7; layers <= 8; layers++) {
    KERNEL(ntt)(below_q(), layers), report(inputs);
    KERNEL(inverse_ntt)(below_q(), layers), report(inputs);
  }
  KERNEL(dot)(&out, below_q(), inputs, 4), report(&out);
  KERNEL(dot_linear)(&out, below_q(), inputs, 4), report(&out);
}
