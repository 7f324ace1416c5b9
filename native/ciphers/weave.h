/* The loop of every kernel that hashes inside a cipher's rounds. The file that includes this
 * defines `woven_state`, STEP_BYTES, and two functions on that many bytes:
 *
 * - crypt_step(state, out, in, hashing, hashed) reads all of `hashed` before it writes to `out`.
 * - hash_step(state, hashed) only hashes. */

/* A hash of the output runs one step behind the cipher. Needs at least one step. */
SPECIALISED size_t weave(woven_state *state, woven_text text) {
  const size_t length = text.length - text.length % STEP_BYTES;
  const size_t lag = text.hashes_input ? 0 : STEP_BYTES;
  const uint8_t *hashed = text.hashes_input ? text.in : text.out;
  if (lag) crypt_step(state, text.out, text.in, false, NULL);
  for (size_t at = lag; at < length; at += STEP_BYTES, hashed += STEP_BYTES) {
    crypt_step(state, text.out + at, text.in + at, true, hashed);
  }
  if (lag) hash_step(state, hashed);
  return length;
}
