/* Reading arguments, none of which is trusted. */
#ifndef AIGIS_ADDON_ARGUMENTS_H
#define AIGIS_ADDON_ARGUMENTS_H

#include <napi.h>

struct Bytes {
  uint8_t *data;
  size_t length;
  /* Whether another thread may write to them. */
  bool shared;
};

/* Takes a Uint8Array, in one call of N-API where Napi::Uint8Array makes four. */
inline bool read_bytes(Napi::Value value, Bytes *out) {
  napi_typedarray_type type = napi_int8_array; /* N-API need not write a kind that it lacks */
  napi_value buffer;
  void *data;
  if (napi_get_typedarray_info(value.Env(), value, &type, &out->length, &data, &buffer, nullptr) !=
      napi_ok)
    return false;
  out->data = static_cast<uint8_t *>(data);
  out->shared = !Napi::Value(value.Env(), buffer).IsArrayBuffer();
  return type == napi_uint8_array;
}

inline bool read_unshared(Napi::Value value, Bytes *out) {
  return read_bytes(value, out) && !out->shared;
}

inline bool read_number(Napi::Value value, uint32_t *out) {
  return napi_get_value_uint32(value.Env(), value, out) == napi_ok;
}

inline Napi::Value refuse(Napi::Env env, const char *usage) {
  Napi::TypeError::New(env, usage).ThrowAsJavaScriptException();
  return {};
}

#endif
