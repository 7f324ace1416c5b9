/** What the kinds of stream have in common. */
import { describe } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import type { Bytes } from '../shared/types.ts';
import { duplexTransport, type NodeDuplex } from './duplex.ts';
import { asAigisError } from './errors.ts';
import { type AnyWebSocket, webSocketTransport } from './web-socket.ts';
import { type StreamPair, webStreamsTransport } from './web-streams.ts';

/** What a transport reports. It may do so at any time after `start`, and more than once. */
export interface Listener {
  data(chunk: unknown): void;
  /** Nothing more will arrive, but writing may still work. */
  end(): void;
  /** The stream is gone, or a write has failed. */
  close(cause?: unknown): void;
}

/** Any method may throw, because it calls the caller's object. */
export interface Transport {
  start(): void;
  /** Copies what is about to be written to memory of this stream's alone, if that beats new memory. */
  copy?(bytes: Bytes): Bytes | undefined;
  /** The stream may keep `bytes`. A failure goes to the listener, and `done` is not called. */
  write(bytes: Bytes, done: () => void): void;
  pause(): void;
  resume(): void;
  /**
   * Begins an orderly close, which `destroy` then does not undo. `peerIsDone` says that no more
   * bytes will come, so it may report the end without waiting for the peer's close.
   */
  end(peerIsDone: boolean): void;
  destroy(): void;
}

function has<T>(value: unknown, ...methods: (keyof T)[]): value is T {
  return methods.every((name) => typeof Object(value)[name] === 'function');
}

/** Tells the kinds apart by their methods, since a class belongs to one realm and one library. */
export function openTransport(stream: unknown, listener: Listener): Transport {
  if (has<NodeDuplex>(stream, 'on', 'write', 'pause', 'destroy'))
    return duplexTransport(stream, listener);
  if (has<AnyWebSocket>(stream, 'addEventListener', 'send', 'close'))
    return webSocketTransport(stream, listener);
  const { readable, writable } = Object(stream);
  if (has<ReadableStream>(readable, 'getReader') && has<WritableStream>(writable, 'getWriter')) {
    try {
      return webStreamsTransport(stream as StreamPair, listener);
    } catch (error) {
      throw asAigisError(error, 'INVALID_ARGUMENT', 'The stream cannot be used');
    }
  }
  const hint = readable === null ? ' Await port.open() first.' : '';
  const message = `The stream must be a Node Duplex, a WebSocket or a { readable, writable } pair of web streams, not ${describe(stream)}.${hint}`;
  throw new AigisError('INVALID_TYPE', message);
}
