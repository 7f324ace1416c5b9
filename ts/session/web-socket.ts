/** A WebSocket, whose binary messages form one byte stream. A browser's cannot pause. */
import { AigisError } from '../shared/errors.ts';
import type { Bytes } from '../shared/types.ts';
import type { Listener, Transport } from './transport.ts';

const CONNECTING = 0;
const OPEN = 1;

/** A standard WebSocket has no event for room, so its count of queued bytes is polled. */
const MAX_BUFFERED_BYTES = 2 ** 20;
const POLL_MS = 4;

type SocketEvent = { data?: unknown; error?: unknown };

export interface AnyWebSocket {
  binaryType: string;
  readonly readyState: number;
  readonly bufferedAmount: number;
  addEventListener(type: string, listener: (event: SocketEvent) => void): void;
  send(bytes: Bytes, options?: object, callback?: (error?: unknown) => void): void;
  close(code?: number): void;
  on?: unknown;
  pause?(): void;
  resume?(): void;
  terminate?(): void;
}

export function webSocketTransport(socket: AnyWebSocket, listener: Listener): Transport {
  // Only `ws` has an emitter's methods, and only its `send` calls back.
  const isWs = typeof socket.on === 'function' && typeof socket.pause === 'function';
  /** Writes that wait for the socket to open, and those that wait for its queue to shorten. */
  const unsent: [Bytes, () => void][] = [];
  const queued: (() => void)[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let ending = false;

  function poll(): void {
    clearTimeout(timer);
    if (socket.bufferedAmount > MAX_BUFFERED_BYTES) timer = setTimeout(poll, POLL_MS);
    else for (const done of queued.splice(0)) done();
  }

  function write(bytes: Bytes, done: () => void): void {
    if (socket.readyState === CONNECTING) unsent.push([bytes, done]);
    else if (socket.readyState !== OPEN) listener.close();
    else if (isWs) {
      socket.send(bytes, { compress: false }, (error) => (error ? listener.close(error) : done()));
    } else {
      socket.send(bytes);
      queued.push(done);
      poll();
    }
  }

  function onOpen(): void {
    try {
      for (const [bytes, done] of unsent.splice(0)) write(bytes, done);
    } catch (error) {
      listener.close(error);
    }
  }

  function onMessage({ data }: SocketEvent): void {
    if (typeof data === 'string') {
      const message = 'The peer sent a text message, and a session is made of binary ones alone.';
      listener.close(new AigisError('DECRYPTION_FAILED', message));
      return;
    }
    const isBuffer = Object.prototype.toString.call(data) === '[object ArrayBuffer]';
    listener.data(isBuffer ? new Uint8Array(data as ArrayBuffer) : data);
  }

  return {
    start() {
      // This one is never removed: in `ws`, an 'error' that nobody listens to ends the process.
      socket.addEventListener('error', (event) => listener.close(event?.error));
      socket.addEventListener('close', () => {
        poll();
        listener.close();
      });
      socket.addEventListener('open', onOpen);
      socket.addEventListener('message', onMessage);
      socket.binaryType = isWs ? 'nodebuffer' : 'arraybuffer';
      socket.resume?.();
      if (socket.readyState > OPEN) listener.close();
    },
    write,
    pause: () => socket.pause?.(),
    resume: () => socket.resume?.(),
    end() {
      socket.close(1000);
      ending = true;
    },
    destroy() {
      clearTimeout(timer);
      if (ending) return;
      if (socket.terminate) socket.terminate();
      else socket.close();
    },
  };
}
