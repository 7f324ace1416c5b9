#include "session.h"

#include "../common/secret.h"

/* More than the deepest step uses, at -O2, -O3 and -Os. A test searches the stack below it. */
enum { STACK_BYTES = 8 << 10 };

static const cipher_mode *const MODES[CIPHER_COUNT] = {
    [CHACHA20_POLY1305] = IF_BUILT(CHACHA20_POLY1305, &CHACHA20_POLY1305_MODE),
    [XSALSA20_POLY1305] = IF_BUILT(XSALSA20_POLY1305, &XSALSA20_POLY1305_MODE),
    [AES_GCM] = IF_BUILT(AES_GCM, &GCM_MODE),
    [AES_GCM_SIV] = IF_BUILT(AES_GCM_SIV, &GCM_SIV_MODE),
    [KUZNYECHIK_MGM] = IF_BUILT(KUZNYECHIK_MGM, &MGM_MODE),
    [SM4_GCM] = IF_BUILT(SM4_GCM, &SM4_GCM_MODE),
};

bool cipher_job_valid(const cipher_job *job) {
  if (job->cipher >= CIPHER_COUNT || !MODES[job->cipher]) return false;
  const cipher_mode *mode = MODES[job->cipher];
  return ((job->key_length == 32 && mode->takes_256_bit_keys) ||
          (job->key_length == 16 && mode->takes_128_bit_keys)) &&
         job->text_length <= CIPHER_MAX_BYTES &&
         job->aad_length <= (mode->takes_aad ? CIPHER_MAX_BYTES : 0);
}

/* For a length that it knows, gcc writes a string instruction that is slower than the C library. */
static void clear(void *memory, uint32_t length) { wipe(memory, opaque(length)); }

void session_start(cipher_session *session, const cipher_job *job) {
  clear(session, sizeof *session);
  session->mode = MODES[job->cipher];
  session->kernels = choose_cipher_kernels(job->features);
  session->decrypting = job->decrypting;
  session->key_length = job->key_length;
  session->aad_length = job->aad_length;
  session->text_length = job->text_length;
  if (job->decrypting) memcpy(session->tag, job->parameters->tag, CIPHER_TAG_BYTES);
  session->mode->start(session, job->parameters->key, job->parameters->nonce);
}

static void absorb(cipher_session *session, const uint8_t *bytes, size_t length) {
  const cipher_mode *mode = session->mode;
  const size_t count = length / BLOCK_BYTES, rest = length % BLOCK_BYTES;
  if (count) mode->absorb(session, bytes, count);
  if (rest == 0) return;
  uint8_t last[BLOCK_BYTES] = {0};
  memcpy(last, bytes + count * BLOCK_BYTES, rest);
  if (mode->absorb_partial)
    mode->absorb_partial(session, last, rest);
  else
    mode->absorb(session, last, 1);
  wipe(last, sizeof last);
}

void session_aad(cipher_session *session, const uint8_t *aad, size_t length) {
  absorb(session, aad, length);
}

void session_first_pass(cipher_session *session, uint8_t *out, const uint8_t *in, size_t length) {
  const cipher_mode *mode = session->mode;
  /* The tag covers the ciphertext, or with a synthetic IV the plaintext. */
  const bool hashes_input = session->decrypting != mode->synthetic_iv;
  const bool crypts = !session_takes_second_pass(session);
  if (crypts && mode->weave && length >= WOVEN_BYTES) {
    const size_t done = mode->weave(session, &(woven_text){out, in, length, hashes_input});
    out += done, in += done, length -= done;
  }
  if (length == 0) return;
  if (in != out) memcpy(out, in, length);
  if (hashes_input) absorb(session, out, length);
  if (crypts) mode->crypt(session, out, length);
  if (!hashes_input) absorb(session, out, length);
}

int session_tag(cipher_session *session, uint8_t tag[CIPHER_TAG_BYTES]) {
  if (!session->decrypting) {
    session->mode->finish(session, session->tag);
    memcpy(tag, session->tag, CIPHER_TAG_BYTES);
    return true;
  }
  /* The right tag of a forged message is a secret, and so is how much of it was guessed. */
  uint8_t expected[CIPHER_TAG_BYTES];
  session->mode->finish(session, expected);
  uint32_t forged = nonzero_mask(bytes_differ(expected, session->tag, CIPHER_TAG_BYTES));
  wipe(expected, sizeof expected);
  declassify(&forged, sizeof forged);
  return !forged;
}

void session_second_pass(cipher_session *session, uint8_t *text, size_t length) {
  if (length) session->mode->crypt(session, text, length);
}

/* Not inlined, so that its frame lies where the steps had theirs. */
__attribute__((noinline)) void session_end(cipher_session *session) {
  uint8_t stack[STACK_BYTES];
  if (session->kernels.clear_registers) session->kernels.clear_registers();
  clear(session, sizeof *session);
  clear(stack, sizeof stack);
}

static bool overlap(const uint8_t *a, const uint8_t *b, size_t length) {
  return (uintptr_t)a - (uintptr_t)b < length || (uintptr_t)b - (uintptr_t)a < length;
}

bool cipher_run(const cipher_job *job, const uint8_t *aad, uint8_t *text) {
  const size_t length = job->text_length;
  const uint8_t *source = job->source ? job->source : text;
  cipher_session session;
  session_start(&session, job);
  session_aad(&session, aad, job->aad_length);
  if (source != text && overlap(source, text, length)) source = memmove(text, source, length);
  session_first_pass(&session, text, source, length);
  const bool authentic = session_tag(&session, job->parameters->tag);
  if (session_takes_second_pass(&session)) session_second_pass(&session, text, length);
  if (!authentic && length) wipe(text, length);
  session_end(&session);
  return authentic;
}
