/* With one lane there is nothing to gain by queueing, so a job runs as it starts. */
#include "stream.h"

void stream_read(hash_stream *stream, uint8_t *out, size_t length) {
  if (stream->rate == 0)
    kdf_read(stream, out, length);
  else
    sponge_read(stream, out, length);
}

void hash_start(context *ctx, hash_job *job, hash_function function, uint8_t *out, size_t out_bytes,
                const uint8_t *in, size_t in_bytes) {
  (void)job;
  hash_stream stream;
  stream_open(&stream, ctx->kem->suite, function, in, in_bytes);
  stream_read(&stream, out, out_bytes);
}

void hash_await(context *ctx, hash_job *jobs, size_t count) { (void)ctx, (void)jobs, (void)count; }
