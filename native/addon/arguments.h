/* Reading arguments, none of which is trusted. */
#ifndef AIGIS_ADDON_ARGUMENTS_H
#define AIGIS_ADDON_ARGUMENTS_H

#include <napi.h>

struct Bytes {
  uint8_t *data;
  size_t length;
};

/* Takes a Uint8Array that no other thread can write to. One N-API call reads all that Napi's
 * wrappers would take three for. */
inline bool read_bytes(Napi::Value value, Bytes *bytes) {
  napi_typedarray_type type = napi_int8_array; /* N-API need not write a kind that it lacks */
  napi_value buffer;
  void *data;
  if (napi_get_typedarray_info(value.Env(), value, &type, &bytes->length, &data, &buffer,
                               nullptr) != napi_ok)
    return false;
  bytes->data = static_cast<uint8_t *>(data);
  return type == napi_uint8_array && Napi::Value(value.Env(), buffer).IsArrayBuffer();
}

inline bool read_number(Napi::Value value, uint32_t *number) {
  return napi_get_value_uint32(value.Env(), value, number) == napi_ok;
}

inline Napi::Value refuse(Napi::Env env, const char *usage) {
  napi_throw_type_error(env, nullptr, usage);
  return {};
}

#endif
