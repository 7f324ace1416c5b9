/* Carries worst-case bounds through a field's real source, and the real formulas above it.
 *
 * Each limb holds not a value but the largest that the value could be. The few operations that
 * could shrink as an operand grows are replaced by the headers beside this file, and clang's
 * sanitizer traps any sum, product or conversion that overflows. Each field operation must get
 * operands within the bounds that it needs, and give a result within those that it states. That
 * result is then raised to its stated bound, so the formulas are shown to suit every field that
 * keeps the interface.
 *
 * FIELD names the file. REDUCED and LOOSE list the largest limbs of each kind. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) ((condition) ? (void)0 : (puts(#condition), exit(1)))

#include "limbs.h"

#include FIELD

#if defined(AIGIS_CURVE_SIMD128_H)
#define LIMB(a, i) (a)->quads[(i) / 4].lane[(i) % 4]
enum { LIMBS = 12 };
#elif defined(AIGIS_CURVE_WORDS32_H)
#define LIMB(a, i) (a)->words[i]
enum { LIMBS = 8 };
#else
#define LIMB(a, i) (a)->limbs[i]
enum { LIMBS = sizeof(fe) / 8 };
#endif

static const uint64_t reduced[LIMBS] = {REDUCED}, loose[LIMBS] = {LOOSE};
static unsigned operations;

static const fe *within(const uint64_t kind[], const fe *a) {
  for (int i = 0; i < LIMBS; i++) REQUIRE(LIMB(a, i) <= kind[i]);
  return a;
}

static void gives(const uint64_t kind[], fe *out) {
  within(kind, out);
  for (int i = 0; i < LIMBS; i++) LIMB(out, i) = kind[i];
  operations++;
}

static void from_any_integer(fe *out) {
  fe_from_integer(out, &(integer){{~0u, ~0u, ~0u, ~0u, ~0u, ~0u, ~0u, ~0u >> 1}});
  gives(reduced, out);
}

static void either(fe *out, const fe *a, const fe *b) {
  for (int i = 0; i < LIMBS; i++) LIMB(out, i) = LIMB(a, i) > LIMB(b, i) ? LIMB(a, i) : LIMB(b, i);
}

#define R(a) within(reduced, a)
#define L(a) within(loose, a)
#define fe_from_integer(out, ...) ((void)(__VA_ARGS__), from_any_integer(out))
#define fe_to_integer(out, a) (R(a), *(out) = (integer){{1}})
#define fe_select(out, mask, a, b) ((void)(mask), either(out, a, b))
#define fe_add(out, a, b) (fe_add(out, R(a), R(b)), gives(loose, out))
#define fe_sub(out, a, b) (fe_sub(out, R(a), R(b)), gives(loose, out))
#define fe_scale_add(out, k, a, b) (fe_scale_add(out, k, L(a), R(b)), gives(loose, out))
#define fe_mul(out, a, b) (fe_mul(out, L(a), L(b)), gives(reduced, out))
#define fe_mul2(out, a, b, out2, a2, b2)                                                           \
  (fe_mul2(out, L(a), L(b), out2, L(a2), L(b2)), gives(reduced, out), gives(reduced, out2))
#define fe_square2(out, a, out2, a2)                                                               \
  (fe_square2(out, L(a), out2, L(a2)), gives(reduced, out), gives(reduced, out2))

/* The formulas do no arithmetic of their own but on masks, which wrap by design. */
#pragma clang attribute push(__attribute__((no_sanitize("integer"))), apply_to = function)
#include FORMULAS
#pragma clang attribute pop

int main(void) {
  uint8_t bytes[32] = {0};
  run_jobs(one_by_one,
           (curve_job[]){{bytes, bytes, bytes}, {bytes, bytes, NULL}, {bytes, bytes, bytes}}, 3);
  printf("%u\n", operations);
}
