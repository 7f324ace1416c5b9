/* native/ciphers/cipher.h for Node. */
#include <string.h>

#include "exports.h"

extern "C" {
#include "../ciphers/cipher.h"
}

enum { CIPHER, DECRYPTING, PARAMETERS, KEY_LENGTH, AAD, DATA, START, LENGTH, SOURCE, FROM, COUNT };

/* The text is LENGTH bytes of DATA from START. With a SOURCE, it is first read from there.
 * This call takes raw handles, because Napi::CallbackInfo allocates for over six arguments. */
static napi_value run_cipher(napi_env env, napi_callback_info info) {
  napi_value arguments[COUNT];
  size_t count = COUNT;
  void *features;
  if (napi_get_cb_info(env, info, &count, arguments, nullptr, &features) != napi_ok) return nullptr;
  const auto at = [&](int index) { return Napi::Value(env, arguments[index]); };

  Bytes parameters, aad, data;
  uint32_t cipher, decrypting, key_length, start, length;
  if (!read_number(at(CIPHER), &cipher) || !read_number(at(DECRYPTING), &decrypting) ||
      !read_unshared(at(PARAMETERS), &parameters) || !read_number(at(KEY_LENGTH), &key_length) ||
      !read_unshared(at(AAD), &aad) || !read_unshared(at(DATA), &data) ||
      !read_number(at(START), &start) || !read_number(at(LENGTH), &length))
    return refuse(env, "Expected numbers and Uint8Arrays that are not shared");

  cipher_job job = {};
  job.cipher = cipher;
  job.features = static_cast<unsigned>(reinterpret_cast<uintptr_t>(features));
  job.decrypting = decrypting != 0;
  job.parameters = reinterpret_cast<cipher_parameters *>(parameters.data);
  job.key_length = key_length;
  job.aad_length = aad.length;
  job.text_length = length;
  if (parameters.length != sizeof(cipher_parameters) || !cipher_job_valid(&job) ||
      uint64_t{start} + length > data.length)
    return refuse(env, "Expected a cipher's id, and lengths that it takes");

  uint8_t *text = data.data + start;
  if (count > SOURCE && !at(SOURCE).IsUndefined()) {
    Bytes source;
    uint32_t from;
    if (!read_bytes(at(SOURCE), &source) || !read_number(at(FROM), &from) ||
        uint64_t{from} + length > source.length)
      return refuse(env, "Expected a Uint8Array that holds the text, and the text's place in it");
    /* A cipher may read its source twice, so one that another thread can change is copied. */
    if (!source.shared)
      job.source = source.data + from;
    else if (length > 0)
      memcpy(text, source.data + from, length);
  }
  return Napi::Boolean::New(env, cipher_run(&job, aad.data, text));
}

/* The features ride in the function's data, where JavaScript cannot claim more of them. */
static void offer_with(Napi::Object ciphers, const char *name, uintptr_t features) {
  napi_value function = nullptr;
  napi_create_function(ciphers.Env(), name, NAPI_AUTO_LENGTH, run_cipher,
                       reinterpret_cast<void *>(features), &function);
  offer_chunks(Napi::Object(ciphers.Env(), function), features);
  ciphers.Set(name, function);
}

void export_ciphers(Napi::Object exports, cpu_features cpu) {
  Napi::Object ciphers = Napi::Object::New(exports.Env());
  exports.Set("ciphers", ciphers);
  offer_with(ciphers, "runPortable", 0);
  const unsigned simd = CIPHER_SIMD | cpu.aes * CIPHER_AESNI |
                        (cpu.pclmulqdq || cpu.pmull) * CIPHER_CLMUL |
                        (cpu.vaes && cpu.vpclmulqdq) * CIPHER_VAES;
  if (cpu.asimd) offer_with(ciphers, "runNeon", simd);
  if (!cpu.avx2 || !cpu.bmi2) return;
  offer_with(ciphers, "runAvx2", simd);
  if (cpu.avx512bw && cpu.avx512ifma && cpu.gfni)
    offer_with(ciphers, "runAvx512", simd | CIPHER_AVX512);
}
