/* Chunks of an age file on a pool thread, so that the command can use a second core. */
#include <stdlib.h>
#include <string.h>

#include "exports.h"

extern "C" {
#include "../ciphers/cipher.h"
}

enum { CHUNK = 1 << 16, SEALED_CHUNK = CHUNK + CIPHER_TAG_BYTES };

struct Chunks {
  cipher_job job;
  cipher_parameters parameters;
  uint64_t first, count;
  Bytes input, output;
  bool authentic;
  napi_ref arrays[2];
  napi_deferred result;
  napi_async_work work;
};

static void crypt_chunks(napi_env, void *data) {
  Chunks *chunks = static_cast<Chunks *>(data);
  const bool decrypting = chunks->job.decrypting;
  uint8_t *const tag = chunks->parameters.tag;
  chunks->authentic = true;
  for (uint64_t i = 0; i < chunks->count && chunks->authentic; i++) {
    const uint8_t *from = chunks->input.data + i * (decrypting ? SEALED_CHUNK : CHUNK);
    uint8_t *to = chunks->output.data + i * (decrypting ? CHUNK : SEALED_CHUNK);
    /* A nonce is the chunk's number in 11 big-endian bytes, then 0 for all but a file's last. */
    for (int byte = 0; byte < 8; byte++)
      chunks->parameters.nonce[10 - byte] = static_cast<uint8_t>((chunks->first + i) >> 8 * byte);
    chunks->job.source = from;
    if (decrypting) memcpy(tag, from + CHUNK, CIPHER_TAG_BYTES);
    chunks->authentic = cipher_run(&chunks->job, from, to);
    if (!decrypting) memcpy(to + CHUNK, tag, CIPHER_TAG_BYTES);
  }
}

static void finish_chunks(napi_env env, napi_status status, void *data) {
  Chunks *chunks = static_cast<Chunks *>(data);
  for (volatile uint8_t &byte : chunks->parameters.key) byte = 0;
  napi_value done = nullptr;
  napi_get_boolean(env, status == napi_ok && chunks->authentic, &done);
  napi_resolve_deferred(env, chunks->result, done);
  for (napi_ref array : chunks->arrays) napi_delete_reference(env, array);
  napi_delete_async_work(env, chunks->work);
  free(chunks);
}

/* (decrypting, key, first, input, output), for whole chunks. It resolves to whether all were done,
 * and until then the two arrays must be left alone. */
static Napi::Value start_chunks(const Napi::CallbackInfo &info) {
  const Napi::Env env = info.Env();
  Bytes key, input, output;
  uint32_t decrypting;
  int64_t first;
  if (!read_number(info[0], &decrypting) || !read_unshared(info[1], &key) ||
      napi_get_value_int64(env, info[2], &first) != napi_ok || !read_unshared(info[3], &input) ||
      !read_unshared(info[4], &output))
    return refuse(env, "Expected numbers and Uint8Arrays that are not shared");
  const size_t count = (decrypting ? output : input).length / CHUNK;
  if (key.length != 32 || (decrypting ? output : input).length != count * CHUNK ||
      (decrypting ? input : output).length != count * SEALED_CHUNK)
    return refuse(env, "Expected a key of 32 bytes, and whole chunks");

  Chunks *chunks = static_cast<Chunks *>(malloc(sizeof(Chunks)));
  if (!chunks) return refuse(env, "Expected memory to be free");
  *chunks = {};
  chunks->job.cipher = CHACHA20_POLY1305;
  chunks->job.features = static_cast<unsigned>(reinterpret_cast<uintptr_t>(info.Data()));
  chunks->job.decrypting = decrypting != 0;
  chunks->job.parameters = &chunks->parameters;
  chunks->job.key_length = key.length;
  chunks->job.text_length = CHUNK;
  memcpy(chunks->parameters.key, key.data, key.length);
  chunks->first = static_cast<uint64_t>(first);
  chunks->count = count;
  chunks->input = input;
  chunks->output = output;

  napi_value promise = nullptr;
  if (napi_create_promise(env, &chunks->result, &promise) != napi_ok ||
      napi_create_reference(env, info[3], 1, &chunks->arrays[0]) != napi_ok ||
      napi_create_reference(env, info[4], 1, &chunks->arrays[1]) != napi_ok ||
      napi_create_async_work(env, nullptr, Napi::String::New(env, "aigis-kem"), crypt_chunks,
                             finish_chunks, chunks, &chunks->work) != napi_ok ||
      napi_queue_async_work(env, chunks->work) != napi_ok)
    finish_chunks(env, napi_generic_failure, chunks);
  return Napi::Value(env, promise);
}

void offer_chunks(Napi::Object runner, uintptr_t features) {
  offer<start_chunks>(runner, "chunks", reinterpret_cast<void *>(features));
}
