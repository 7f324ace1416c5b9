/* native/ciphers/cipher.h for Node. */
#include "ciphers.h"

#include "arguments.h"

extern "C" {
#include "../ciphers/cipher.h"
}

namespace {

/* (cipher, decrypting, parameters, keyLength, aad, data, start, length) */
Napi::Value run(const Napi::CallbackInfo &info) {
  Bytes parameters, aad, data;
  uint32_t cipher, decrypting, key_length, start, length;
  if (!read_number(info[0], &cipher) || !read_number(info[1], &decrypting) ||
      !read_bytes(info[2], &parameters) || !read_number(info[3], &key_length) ||
      !read_bytes(info[4], &aad) || !read_bytes(info[5], &data) || !read_number(info[6], &start) ||
      !read_number(info[7], &length))
    return refuse(info.Env(), "Expected numbers and Uint8Arrays that are not shared");

  cipher_job job;
  job.cipher = cipher;
  job.features = static_cast<unsigned>(reinterpret_cast<uintptr_t>(info.Data()));
  job.decrypting = decrypting != 0;
  job.parameters = reinterpret_cast<cipher_parameters *>(parameters.data);
  job.key_length = key_length;
  job.aad_length = aad.length;
  job.text_length = length;
  if (parameters.length != sizeof(cipher_parameters) || !cipher_job_valid(&job) ||
      uint64_t{start} + length > data.length)
    return refuse(info.Env(), "Expected a cipher's id, and lengths that it takes");
  return Napi::Boolean::New(info.Env(), cipher_run(&job, aad.data, data.data + start));
}

/* The features ride in the function's data, where JavaScript cannot claim more of them. */
Napi::Function runner(Napi::Env env, uintptr_t features) {
  return Napi::Function::New<run>(env, nullptr, reinterpret_cast<void *>(features));
}

} // namespace

Napi::Object cipher_exports(Napi::Env env, const cpu_features &cpu) {
  Napi::Object exports = Napi::Object::New(env);
  exports.Set("runPortable", runner(env, 0));
  if (!cpu.avx2) return exports;
  const unsigned avx2 = CIPHER_SIMD | cpu.aesni * CIPHER_AESNI | cpu.pclmulqdq * CIPHER_CLMUL;
  exports.Set("runAvx2", runner(env, avx2));
  if (cpu.avx512bw && cpu.gfni) exports.Set("runAvx512", runner(env, avx2 | CIPHER_AVX512));
  return exports;
}
