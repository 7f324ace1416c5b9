/* native/hash/hash.h over streams. */
#include "stream.h"

void stream_read(hash_stream *stream, uint8_t *out, size_t length) {
  if (stream->rate == 0)
    kdf_read(stream, out, length);
  else
    sponge_read(stream, out, length);
}

void hash_start(hasher *h, hash_job *job, hash_function function, uint8_t *out, size_t out_bytes,
                const uint8_t *in, size_t in_bytes) {
  (void)job;
  hash_stream stream;
  stream_open(&stream, h->suite, function, in, in_bytes);
  stream_read(&stream, out, out_bytes);
}

void hash_await(hasher *h, hash_job *jobs, size_t count) { (void)h, (void)jobs, (void)count; }
