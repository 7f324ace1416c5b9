/* With one lane there is nothing to gain by queueing, so a job runs as it starts. */
#include "stream.h"

void stream_open(hash_stream *stream, hash_suite suite, hash_function function, const uint8_t *in,
                 size_t length) {
  stream->suite = suite;
  if (suite == SUITE_SM3)
    kdf_open(&stream->kdf, in, length);
  else
    sponge_open(&stream->sponge, function, in, length);
}

void stream_read(hash_stream *stream, uint8_t *out, size_t length) {
  if (stream->suite == SUITE_SM3)
    kdf_read(&stream->kdf, out, length);
  else
    sponge_read(&stream->sponge, out, length);
}

void hash_start(context *ctx, hash_job *job, hash_function function, uint8_t *out, size_t out_bytes,
                const uint8_t *in, size_t in_bytes) {
  (void)job;
  hash_stream stream;
  stream_open(&stream, ctx->kem->suite, function, in, in_bytes);
  stream_read(&stream, out, out_bytes);
}

void hash_await(context *ctx, hash_job *jobs, size_t count) { (void)ctx, (void)jobs, (void)count; }
