/** Waiting on a caller's AbortSignal. */
import { describe } from './bytes.ts';
import { AigisError } from './errors.ts';

type Callback = (reason: unknown) => void;

interface Watch {
  listener(): void;
  callbacks: Set<Callback>;
}

/** One listener serves all who wait on a signal, because Node warns of a leak at the eleventh. */
const watches = new WeakMap<AbortSignal, Watch>();

/** Takes a signal or nothing. If the signal has already fired, this throws its reason. */
export function checkSignal(value: unknown): AbortSignal | undefined {
  if (!value) return undefined;
  const signal = value as AbortSignal;
  if ([signal.addEventListener, signal.removeEventListener].some((f) => typeof f !== 'function')) {
    throw new AigisError('INVALID_TYPE', `signal must be an AbortSignal, not ${describe(value)}.`);
  }
  if (signal.aborted) throw signal.reason;
  return signal;
}

/** Passes a checked signal's reason to `callback` when it fires. Returns what undoes that. */
export function onAbort(signal: AbortSignal | undefined, callback: Callback): () => void {
  if (!signal) return () => {};
  const watch = watches.get(signal) ?? startWatch(signal);
  watch.callbacks.add(callback);
  return () => {
    if (!watch.callbacks.delete(callback) || watch.callbacks.size > 0) return;
    watches.delete(signal);
    signal.removeEventListener('abort', watch.listener);
  };
}

function startWatch(signal: AbortSignal): Watch {
  const callbacks = new Set<Callback>();
  const listener = (): void => {
    for (const callback of callbacks) callback(signal.reason);
  };
  signal.addEventListener('abort', listener);
  watches.set(signal, { listener, callbacks });
  return { listener, callbacks };
}
