/* The NTT and the products, against the portable kernels and against their definitions. */
#include "harness.h"

enum { ROUNDS = 600 };

/* A third of the rounds are uniform. The others put every coefficient at +-bound, with random
 * signs, or with signs that follow a parity of the index and so pile up in one slot. */
static void fill(poly *a, int bound, unsigned round) {
  const uint32_t pattern = round < 6 ? 0 : random_word();
  for (uint32_t i = 0; i < N; i++) {
    const int parity = __builtin_parity(pattern & (i | N)) ^ (int)(round / 3 % 2);
    const int sign = round % 3 == 1 ? (int)(random_word() & 1) : parity;
    const int uniform = (int)(random_word() % (2u * bound + 1)) - bound;
    a->coeffs[i] = (int16_t)(round % 3 == 0 ? uniform : sign ? -bound : bound);
  }
}

static void require_congruent_below_q(const poly *a, const poly *b) {
  for (size_t i = 0; i < N; i++) {
    REQUIRE(residue(a->coeffs[i]) == residue(b->coeffs[i]));
    REQUIRE(-Q < a->coeffs[i] && a->coeffs[i] < Q);
  }
}

CHECK(transforms_match_portable) {
  for (unsigned round = 0; round < ROUNDS; round++) {
    for (unsigned layers = 7; layers <= 8; layers++) {
      poly input, a, b;
      fill(&input, Q - 1, round);
      a = b = input;
      tested->ntt(&a, layers), aigis_portable.ntt(&b, layers);
      require_congruent_below_q(&a, &b);
      tested->inverse_ntt(&a, layers);
      require_congruent_below_q(&a, &input);
      a = b = input;
      tested->inverse_ntt(&a, layers), aigis_portable.inverse_ntt(&b, layers);
      require_congruent_below_q(&a, &b);
    }
  }
}

CHECK(slots_are_values_at_roots) {
  poly a, transformed, expected;
  fill(&a, Q - 1, 0);
  transformed = a;
  tested->ntt(&transformed, 8);
  for (unsigned slot = 0; slot < N; slot++) {
    unsigned reversed = 0;
    for (unsigned bit = 0; bit < 8; bit++) reversed = 2 * reversed + (slot >> bit & 1);
    int root = 1, value = 0;
    for (unsigned i = 0; i < 2 * reversed + 1; i++) root = root * 62 % Q;
    for (size_t i = N; i-- > 0;) value = residue(value * root + a.coeffs[i]);
    expected.coeffs[slot] = (int16_t)value;
  }
  require_congruent_below_q(&transformed, &expected);
}

CHECK(products_match_portable) {
  for (unsigned round = 0; round < ROUNDS; round++) {
    const unsigned k = round < 6 ? 4 : 1 + round % 4;
    poly a[4], b[4], out, expected;
    for (unsigned j = 0; j < k; j++) fill(&a[j], Q - 1, round), fill(&b[j], Q - 1, round / 2);
    tested->dot(&out, a, b, k), aigis_portable.dot(&expected, a, b, k);
    require_congruent_below_q(&out, &expected);
    tested->dot_linear(&out, a, b, k), aigis_portable.dot_linear(&expected, a, b, k);
    require_congruent_below_q(&out, &expected);
  }
}

CHECK(products_match_schoolbook) {
  for (unsigned round = 0; round < 24; round++) {
    const unsigned layers = 7 + round % 2, k = 1 + round / 6;
    poly a[4], b[4], out, expected = {0};
    for (unsigned j = 0; j < k; j++) {
      fill(&a[j], Q - 1, round), fill(&b[j], Q - 1, round);
      for (size_t i = 0; i < N; i++) {
        int64_t sum = expected.coeffs[i];
        for (size_t n = 0; n < N; n++) {
          sum += (n <= i ? 1 : -1) * a[j].coeffs[n] * b[j].coeffs[(i - n) % N];
        }
        expected.coeffs[i] = (int16_t)residue(sum);
      }
      tested->ntt(&a[j], layers), tested->ntt(&b[j], layers);
    }
    (layers == 8 ? tested->dot : tested->dot_linear)(&out, a, b, k);
    tested->inverse_ntt(&out, layers);
    require_congruent_below_q(&out, &expected);
  }
}

CHECK(sums_are_exact) {
  for (unsigned round = 0; round < 30; round++) {
    poly a, b, sum, difference;
    fill(&a, 16384, round), fill(&b, 16383, round);
    sum = difference = a;
    tested->add(&sum, &b), tested->subtract(&difference, &b);
    for (size_t i = 0; i < N; i++) {
      REQUIRE(sum.coeffs[i] == a.coeffs[i] + b.coeffs[i]);
      REQUIRE(difference.coeffs[i] == a.coeffs[i] - b.coeffs[i]);
    }
  }
}
