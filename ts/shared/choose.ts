/** A backend that has loaded, and how the entries get one on first use. */
import { AigisError } from './errors.ts';
import type { BackendInfo } from './types.ts';

export interface Loaded<T> extends BackendInfo {
  readonly engine: T;
}

/** For hosts that have no addon. `load` throws an error whose message says why it cannot run. */
export function onlyWebAssembly<T>(load: () => T): Loaded<T> {
  const reason = 'This entry has only WebAssembly. For the addon, mark aigis-kem as external.';
  try {
    return { name: 'wasm-simd', engine: load(), reason };
  } catch (cause) {
    const message = `wasm-simd cannot run: ${(cause as Error).message}.`;
    throw new AigisError('BACKEND_UNAVAILABLE', message, { cause });
  }
}

/** `load` runs on first use, and again on the next if it throws. */
export function once<T>(load: () => T): () => T {
  let loaded: T | undefined;
  return () => (loaded ??= load());
}
