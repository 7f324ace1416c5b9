/* native/ciphers/session.h for WebAssembly. A message of any size passes through one window, so
 * the memory never grows. ts/ciphers/wasm-engine.ts takes the steps. */
#include "../../native/ciphers/session.h"

#define EXPORT(name) __attribute__((export_name(#name)))

/* With the stack, this is all that the module writes to. JavaScript wipes it after a call that the
 * host cut short. */
static struct {
  _Alignas(16) uint8_t window[32 << 10];
  cipher_parameters parameters;
  cipher_session session;
} state;

EXPORT(state) void *state_address(void) { return &state; }
EXPORT(stateBytes) size_t state_bytes(void) { return sizeof state; }
EXPORT(window) uint8_t *window_address(void) { return state.window; }
EXPORT(windowBytes) size_t window_bytes(void) { return sizeof state.window; }
EXPORT(parameters) cipher_parameters *parameters_address(void) { return &state.parameters; }

/* Says whether the text must take the second pass. */
EXPORT(start)
bool start(uint32_t cipher, bool decrypting, size_t key_length, size_t aad_length,
           size_t text_length) {
  const cipher_job job = {cipher,     CIPHER_SIMD, decrypting,  &state.parameters,
                          key_length, aad_length,  text_length, NULL};
  if (!cipher_job_valid(&job)) __builtin_trap();
  session_start(&state.session, &job);
  return session_takes_second_pass(&state.session);
}

EXPORT(aad) void aad(size_t length) { session_aad(&state.session, state.window, length); }
EXPORT(firstPass) void first_pass(size_t length) {
  session_first_pass(&state.session, state.window, state.window, length);
}
EXPORT(tag) bool tag(void) { return session_tag(&state.session, state.parameters.tag); }
EXPORT(secondPass) void second_pass(size_t length) {
  session_second_pass(&state.session, state.window, length);
}

/* `used` is how much of the window to wipe. */
EXPORT(end) void end(size_t used) {
  memset(state.window, 0, smaller(used, sizeof state.window));
  session_end(&state.session);
}
