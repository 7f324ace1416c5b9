/* The kernels, the matrix and the hash jobs as their headers state them. Each checks what it needs,
 * and gives any result that it may. kernels.c shows that the portable kernels keep to this. */
#include "any.h"
#include "kem/matrix.h"

static void reads(const void *bytes, size_t size) {
  //@ assert \valid_read((char *)bytes + (0..size - 1));
  //@ assert \initialized((char *)bytes + (0..size - 1));
}

static void writes(void *bytes, size_t size) { Frama_C_make_unknown(bytes, size); }

static int any_of(const poly *a, unsigned count) {
  return ((const int16_t *)a)[any(0, count * N - 1)];
}

static void needs(const poly *a, unsigned count, int bound) {
  reads(a, count * sizeof *a);
  const int x = any_of(a, count);
  //@ assert -bound < x < bound;
}

/* Eva takes the copies of a value that it does not know to be independent of one another. */
static void gives(poly *a, int16_t x) {
  const struct {
    int16_t x[4];
  } x4 = {{x, x, x, x}};
  const struct {
    __typeof__(x4) x[4];
  } x16 = {{x4, x4, x4, x4}};
  const struct {
    __typeof__(x16) x[4];
  } x64 = {{x16, x16, x16, x16}};
  const union {
    __typeof__(x64) x[4];
    poly all;
  } x256 = {{x64, x64, x64, x64}};
  *a = x256.all;
}

static void any_ntt(poly *a, unsigned layers) {
  //@ assert layers == 7 || layers == 8;
  needs(a, 1, Q);
  gives(a, any(1 - Q, Q - 1));
}

static void any_dot(poly *out, const poly *a, const poly *b, unsigned k) {
  //@ assert 1 <= k <= 4;
  needs(a, k, Q), needs(b, k, Q);
  gives(out, any(1 - Q, Q - 1));
}

static void any_add(poly *a, const poly *b) {
  needs(a, 1, 2 * Q), needs(b, 1, 2 * Q);
  gives(a, any_of(a, 1) + any_of(b, 1));
}

static void any_subtract(poly *a, const poly *b) {
  needs(a, 1, 2 * Q), needs(b, 1, 2 * Q);
  gives(a, any_of(a, 1) - any_of(b, 1));
}

static void any_compress(uint8_t *out, const poly *a, unsigned width) {
  //@ assert 1 <= width <= 11;
  needs(a, 1, 4 * Q);
  writes(out, 32 * width);
}

static void any_decompress(poly *a, const uint8_t *in, unsigned width, unsigned bias) {
  //@ assert 1 <= width <= 11 && bias <= 1 << width;
  reads(in, 32 * width);
  gives(a, any(0, Q - 1));
}

static void any_encode(uint8_t *out, const poly *a) {
  needs(a, 1, Q);
  writes(out, 32 * Q_BITS);
}

static uint32_t any_decode(poly *a, const uint8_t *in) {
  reads(in, 32 * Q_BITS);
  gives(a, any(0, Q - 1));
  return Frama_C_unsigned_int_interval(0, UINT32_MAX);
}

static uint32_t any_exceeds(const poly *a, unsigned eta) {
  //@ assert eta <= 8;
  needs(a, 1, Q);
  return Frama_C_unsigned_int_interval(0, UINT32_MAX);
}

static void any_noise(poly *a, const uint8_t *in, unsigned eta) {
  //@ assert 1 <= eta <= 8;
  reads(in, 64 * eta);
  gives(a, any(-8, 8));
}

static void no_scratch(hash_suite suite) {}

static const aigis_backend any_backend = {
    .ntt = any_ntt,
    .inverse_ntt = any_ntt,
    .dot = any_dot,
    .dot_linear = any_dot,
    .add = any_add,
    .subtract = any_subtract,
    .compress = any_compress,
    .decompress = any_decompress,
    .encode = any_encode,
    .decode = any_decode,
    .exceeds = any_exceeds,
    .noise = any_noise,
    .hash.wipe_scratch = no_scratch,
};

void hash_start(hasher *h, hash_job *job, hash_function function, uint8_t *out, size_t out_bytes,
                const uint8_t *in, size_t in_bytes) {
  //@ assert \valid(job);
  reads(in, in_bytes);
  writes(out, out_bytes);
}

void hash_await(hasher *h, hash_job *jobs, size_t count) {
  //@ assert \valid(jobs + (0..count - 1));
}

bool hash_expect(hasher *h, const uint8_t *in, size_t in_bytes) {
  //@ assert \valid_read(in + (0..in_bytes - 1));
  return h->single;
}

void matrix_start(context *ctx, matrix *a, const uint8_t rho[SEED_BYTES], bool transposed) {
  //@ assert \valid(a);
  reads(rho, SEED_BYTES);
}

void matrix_row(context *ctx, poly *row, matrix *a, unsigned i) {
  //@ assert i < ctx->kem->k && \valid(row + (0..ctx->kem->k));
  for (unsigned j = 0; j < ctx->kem->k; j++) gives(&row[j], any(0, Q - 1));
}
