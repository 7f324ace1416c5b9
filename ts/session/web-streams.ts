/** A pair of web streams, such as a Web Serial port. */
import type { Bytes } from '../shared/types.ts';
import { ignore } from './errors.ts';
import type { Listener, Transport } from './transport.ts';

export interface StreamPair {
  readonly readable: ReadableStream<unknown>;
  readonly writable: WritableStream<Bytes>;
  /** A serial port's, which works only once both streams are unlocked. */
  close?(): unknown;
}

export function webStreamsTransport(pair: StreamPair, listener: Listener): Transport {
  const { readable, writable } = pair;
  const reader = readable.getReader();
  let writer: WritableStreamDefaultWriter<Bytes>;
  try {
    writer = writable.getWriter();
  } catch (error) {
    reader.releaseLock();
    throw error;
  }
  let paused: Promise<void> | undefined;
  let resume: () => void = ignore;
  let closing: Promise<void> | undefined;

  async function readAll(): Promise<void> {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      listener.data(next.value);
      if (paused) await paused;
    }
    listener.end();
  }

  return {
    start: () => readAll().catch(listener.close),
    write: (bytes, done) => writer.write(bytes).then(done, listener.close),
    pause() {
      paused ??= new Promise((resolve) => {
        resume = resolve;
      });
    },
    resume() {
      paused = undefined;
      resume();
    },
    end(peerIsDone) {
      closing = writer.close().catch(ignore);
      if (peerIsDone) void closing.then(listener.end);
    },
    destroy() {
      resume();
      const stopped = Promise.allSettled([reader.cancel(), closing ?? writer.abort()]);
      stopped.then(() => pair.close?.()).catch(ignore);
      reader.releaseLock();
      writer.releaseLock();
    },
  };
}
