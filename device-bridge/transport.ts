/** The byte stream under the client. serial.ts, web-serial.ts and web-socket.ts each fill it in. */
import { AigisError } from '../ts/shared/errors.ts';
import type { Bytes } from '../ts/shared/types.ts';

export interface Receiver {
  /** The receiver owns `chunk`, and may wipe it. */
  data(chunk: Uint8Array): void;
  /** The stream has ended by itself, or never began. `reason` is sentences that say what to try. */
  lost(reason: string, cause?: unknown): void;
}

export interface Transport {
  /** What messages call the port. */
  readonly name: string;
  /** What to try if nothing has ever come, unless that is to check the wiring. */
  adviceOnSilence?(): string | undefined;
  /** Resolves once `bytes` may be wiped. It never rejects: a failure goes to `lost`. */
  write(bytes: Bytes): Promise<void>;
  /** Drops what is still unwritten. It never rejects. */
  close(): Promise<void>;
}

/** A transport whose opening can stall resolves before it is open, and holds its writes. The first
 * call's timeout and signal then cover the wait. */
export type OpenTransport = (receiver: Receiver) => Promise<Transport>;

export const UNPLUGGED =
  'The port went away. Check the cable, or that the emulator still runs, then connect again.';

export function unavailable(message: string, cause?: unknown): AigisError {
  return new AigisError('DEVICE_UNAVAILABLE', message, cause ? { cause } : undefined);
}

export function detailOf(cause: unknown): string {
  return String((cause as Error | undefined)?.message ?? cause);
}

/** The pages that the relay admits without being told of them. */
export const LOCAL_ORIGIN = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;
