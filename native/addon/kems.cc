/* native/arena/arena.h for Node. JavaScript passes its arena to every call. */
#include "exports.h"

/* The build writes this from its table: BACKENDS has a row for each that this target has. */
#include "backends.h"

extern "C" {
#include "../arena/arena.h"

#define DECLARE(backend, ...) extern const struct aigis_backend backend;
BACKENDS(DECLARE)
}

static size_t misalignment(const void *address) {
  return reinterpret_cast<uintptr_t>(address) % ARENA_ALIGNMENT;
}

static Napi::Value create_arena(const Napi::CallbackInfo &info) {
  const size_t size = arena_offset(REGION_END);
  Napi::ArrayBuffer buffer = Napi::ArrayBuffer::New(info.Env(), size + ARENA_ALIGNMENT);
  if (buffer.IsEmpty()) return {};
  const size_t start = ARENA_ALIGNMENT - misalignment(buffer.Data());
  return Napi::Uint8Array::New(info.Env(), size, buffer, start);
}

template <size_t size_of(unsigned)> static Napi::Value look_up(const Napi::CallbackInfo &info) {
  uint32_t index;
  if (!read_number(info[0], &index)) return refuse(info.Env(), "Expected a number");
  return Napi::Value::From(info.Env(), size_of(index));
}

struct Kernels {
  const aigis_backend *backend;
  const curve *curves;
};

/* (arena, operation, kemId, count), on the kernels that are the function's data. */
static Napi::Value run_kem(const Napi::CallbackInfo &info) {
  Bytes arena;
  if (!read_unshared(info[0], &arena) || arena.length != arena_offset(REGION_END) ||
      misalignment(arena.data) != 0)
    return refuse(info.Env(), "Expected an arena from createArena()");
  uint32_t operation, kem_id, count;
  if (!read_number(info[1], &operation) || !read_number(info[2], &kem_id) ||
      !read_number(info[3], &count))
    return refuse(info.Env(), "Expected an operation, a KEM's id and a count");
  const Kernels *k = static_cast<const Kernels *>(info.Data());
  const unsigned status =
      arena_dispatch(k->backend, k->curves, arena.data, operation, kem_id, count);
  return Napi::Number::New(info.Env(), status);
}

void export_kems(Napi::Object exports, [[maybe_unused]] cpu_features cpu) {
  offer<create_arena>(exports, "createArena");
  offer<look_up<arena_offset>>(exports, "offset");
  offer<look_up<arena_prepared_bytes>>(exports, "preparedBytes");

#define OFFER(backend, name, can_run, choice, ...)                                                 \
  static const Kernels name[] = {__VA_ARGS__};                                                     \
  if (can_run) offer<run_kem>(exports, #name, &name[choice]);
  BACKENDS(OFFER)
}
