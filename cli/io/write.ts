/** Writing on a pool thread, so that the next chunk is made, and a signal is seen, meanwhile. */
import { write } from 'node:fs';

/** A chunk must stay as it is until the one after the next is asked for. */
export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** Gives how many bytes the system took. */
export function writeSome(fd: number, bytes: Uint8Array): Promise<number> {
  return new Promise((resolve, reject) => {
    write(fd, bytes, (error, count) => (error ? reject(error) : resolve(count)));
  });
}

/** For a promise that is awaited later, and must not crash the process by failing first. */
export function started<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

/** Calls `writeAll` on one chunk at a time. Even if `chunks` fails, what it gave is written. */
export async function writeBehind(
  chunks: Chunks,
  writeAll: (chunk: Uint8Array) => Promise<void>,
): Promise<void> {
  let writing: Promise<void> | undefined;
  try {
    for await (const chunk of chunks) {
      await writing;
      writing = started(writeAll(chunk));
    }
  } finally {
    await writing;
  }
}
