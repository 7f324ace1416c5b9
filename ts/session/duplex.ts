/** A Node Duplex: a TCP or TLS socket, a pipe, a serial port. */
import type { Bytes } from '../shared/types.ts';
import { ignore } from './errors.ts';
import { type SerialPortLike, watchSerialPort } from './serial-port.ts';
import type { Listener, Transport } from './transport.ts';

/** TCP probes a peer that has been silent for this long. */
const KEEP_ALIVE_MS = 30_000;
/** A shorter write gains nothing from memory that is used again. */
const REUSED_BYTES = 8 * 1024;

export interface NodeDuplex extends SerialPortLike {
  allowHalfOpen: boolean;
  readonly destroyed: boolean;
  readonly errored?: unknown;
  readonly readableEnded: boolean;
  on(event: string, listener: (value?: unknown) => void): unknown;
  write(bytes: Bytes, callback: (error?: unknown) => void): unknown;
  pause(): unknown;
  resume(): unknown;
  end(): unknown;
  destroy(): unknown;
  /** A socket's. */
  readonly _handle?: { readonly isStreamBase?: boolean } | null;
  setNoDelay?(noDelay: boolean): unknown;
  setKeepAlive?(enable: boolean, delayMs: number): unknown;
  /** A serial port's. Its `destroy` leaves the port open. */
  readonly opening?: boolean;
  close?(callback: () => void): unknown;
}

/** Node's own socket, unchanged, is done with a chunk when it calls back. Others may keep it. */
function isBareSocket(stream: NodeDuplex): boolean {
  const changed = ['write', '_write', '_writev'].some((name) => Object.hasOwn(stream, name));
  return !changed && stream.constructor.name === 'Socket' && !!stream._handle?.isStreamBase;
}

export function duplexTransport(stream: NodeDuplex, listener: Listener): Transport {
  const isSocket = '_handle' in stream;
  /** This socket's finished writes. New memory for each would cost a quarter of the speed. */
  let written: WeakRef<ArrayBuffer[]> | undefined;
  return {
    copy(bytes) {
      if (bytes.length < REUSED_BYTES || !isBareSocket(stream)) return undefined;
      if (!written?.deref()) written = new WeakRef([]);
      const buffer = written.deref()?.pop();
      if (!buffer || buffer.byteLength < bytes.length) return undefined;
      const copy = new Uint8Array(buffer, 0, bytes.length);
      copy.set(bytes);
      return copy;
    },
    start() {
      // This one is never removed: an 'error' that nobody listens to ends the process.
      stream.on('error', listener.close);
      stream.on('close', () => listener.close());
      stream.on('end', listener.end);
      stream.on('data', listener.data);
      // A peer may shut its half of the stream after its end record, and this side may go on.
      stream.allowHalfOpen = true;
      // Nagle's algorithm would hold the first message until the confirm was acknowledged.
      stream.setNoDelay?.(true);
      stream.setKeepAlive?.(true, KEEP_ALIVE_MS);
      if (stream.isOpen) watchSerialPort(stream, listener.close);
      else if (stream.isOpen === false)
        stream.on('open', () => watchSerialPort(stream, listener.close));
      stream.resume();
      if (stream.destroyed || stream.readableEnded) listener.close(stream.errored);
    },
    write(bytes, done) {
      stream.write(bytes, (error) => {
        // A socket that is destroyed reports the write that it cancels as a success.
        if (error || (isSocket && stream.destroyed)) listener.close(error ?? stream.errored);
        else {
          if (bytes.length >= REUSED_BYTES && isBareSocket(stream))
            written?.deref()?.push(bytes.buffer);
          done();
        }
      });
    },
    pause: () => stream.pause(),
    resume: () => stream.resume(),
    // The system goes on sending for a closed socket. Another stream may drop what it still holds.
    // A socket that is destroyed inside a write's callback makes an error for nobody, which is slow.
    end: (peerIsDone) => (isSocket && peerIsDone ? queueMicrotask(listener.end) : stream.end()),
    destroy() {
      if (stream.isOpen) stream.close?.(ignore);
      else if (stream.opening) stream.on('open', () => stream.close?.(ignore));
      stream.destroy();
    },
  };
}
