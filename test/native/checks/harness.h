/* Checks that run natively and in WebAssembly alike, so they use no C library. */
#ifndef HARNESS_H
#define HARNESS_H

#include "arena/arena_layout.h"
#include "backend.h"

/* Supplied by the host: main.c, or the imports of a module. */
#ifdef __wasm__
#define HOST(name) __attribute__((import_module("host"), import_name(name)))
#else
#define HOST(name)
#endif
HOST("fail") void host_fail(const char *what);
HOST("read") size_t host_read(void *to, size_t most);
HOST("write") void host_write(const void *from, size_t length);

#define TEXT(x) #x
#define WHERE(line) __FILE__ ":" TEXT(line) ": "
#define REQUIRE(condition) ((condition) ? (void)0 : host_fail(WHERE(__LINE__) #condition))

/* The backend under test, and the curves that go with it. */
extern const aigis_backend *tested;
extern const curve *tested_curves;

/* An operation of a KEM, a hybrid or a digest. */
static inline unsigned run_tested(void *arena, unsigned operation, unsigned id, unsigned count) {
  return arena_dispatch(tested, tested_curves, arena, operation, id, count);
}

/* Natively main.c finds a check by this name, and in a module it is an export. */
#ifdef __wasm__
#define CHECK(name) __attribute__((export_name(#name))) void check_##name(void)
#else
#define CHECK(name) void check_##name(void)
#endif

/* SplitMix64 from a fixed seed. */
static inline uint32_t random_word(void) {
  static uint64_t state;
  uint64_t z = state += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  return (uint32_t)((z ^ z >> 27) * 0x94d049bb133111eb >> 32);
}

static inline void random_bytes(void *out, size_t length) {
  for (size_t i = 0; i < length; i++) ((uint8_t *)out)[i] = (uint8_t)random_word();
}

static inline bool same_bytes(const void *a, const void *b, size_t length) {
  for (size_t i = 0; i < length; i++) {
    if (((const uint8_t *)a)[i] != ((const uint8_t *)b)[i]) return false;
  }
  return true;
}

static inline int residue(int64_t x) { return (int)((x % Q + Q) % Q); }

#endif
