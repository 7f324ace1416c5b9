/** Reading in large pieces. Two buffers take turns: one is filled while the other is in use. */
import { createReadStream, read } from 'node:fs';
import { Socket } from 'node:net';
import { finished, type Readable } from 'node:stream';
import { ReadStream } from 'node:tty';
import { allocate } from '../../ts/shared/bytes.ts';
import type { Bytes } from '../../ts/shared/types.ts';
import { onTerminal } from './standard.ts';
import { started } from './write.ts';

const PIECE_BYTES = 2 ** 22;
/**
 * A large array starts 16 bytes into a page. Zen 3 copies five times slower to just past the
 * source's place in its page, which is how the kernel would fill it.
 */
const SKEW = 48;

const newBuffer = (): Bytes => allocate(SKEW + PIECE_BYTES).subarray(SKEW);

/** With a `position` of null, it reads from where the last read ended. */
export function readInto(fd: number, buffer: Bytes, position: number | null): Promise<Bytes> {
  return new Promise((resolve, reject) => {
    read(fd, buffer, 0, buffer.length, position, (error, count) =>
      error ? reject(error) : resolve(buffer.subarray(0, count)),
    );
  });
}

export async function* readFile(fd: number): AsyncGenerator<Bytes> {
  let [current, other] = [newBuffer(), newBuffer()];
  for (let piece = await readInto(fd, current, null); piece.length > 0; ) {
    [current, other] = [other, current];
    const reading = started(readInto(fd, current, null));
    yield piece;
    piece = await reading;
  }
}

/** How long bytes from a pipe may wait for more. Passing each 64 KiB on alone costs too much. */
const GATHER_MS = 4;
/** Far more than a stream gives in one chunk. */
const ROOM = 2 ** 20;

/** Calls `take` with each chunk. Reusing one buffer for them makes a pipe half again as fast. */
function streamOf(fd: number, take: (chunk: Bytes) => void): Readable {
  if (onTerminal(fd)) return (fd === 0 ? process.stdin : new ReadStream(fd)).on('data', take);
  // Bun makes no socket of a descriptor.
  if (process.versions.bun) return createReadStream('', { fd }).on('data', take as never);
  const buffer = newBuffer().subarray(0, ROOM);
  const callback = (count: number): void => take(buffer.subarray(0, count));
  const options = { fd, writable: false, onread: { buffer, callback } };
  return new Socket(options).once('close', () => buffer.fill(0)).resume();
}

/** Not on a pool thread, where a read of a silent pipe would keep the process from ending. */
export function readPipe(fd: number): { pieces: AsyncGenerator<Bytes>; close(): void } {
  let [current, other] = [newBuffer(), newBuffer()];
  let filled = 0;
  let end: { error?: unknown } | undefined;
  let wake = (): void => {};
  const isFull = (): boolean => filled + ROOM > PIECE_BYTES;
  const stream = streamOf(fd, (chunk) => {
    const isFirst = filled === 0;
    current.set(chunk, filled);
    filled += chunk.length;
    if (isFull()) stream.pause();
    if (isFirst || isFull()) wake();
  });
  finished(stream, { writable: false }, (error) => {
    end = { error };
    wake();
  });

  function change(ms?: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = ms && setTimeout(resolve, ms);
      wake = () => resolve(clearTimeout(timer));
    });
  }

  async function* pieces(): AsyncGenerator<Bytes> {
    while (filled > 0 || !end) {
      if (filled === 0) await change();
      if (!isFull() && !end) await change(GATHER_MS);
      const piece = current.subarray(0, filled);
      [current, other, filled] = [other, current, 0];
      stream.resume();
      yield piece;
    }
    if (end.error) throw end.error;
  }

  return { pieces: pieces(), close: () => stream.destroy() };
}

/** More than anybody types or pastes. */
const MAX_HELD = 2 ** 20;

/** Holds the start back, so that typing meets neither a prompt nor a result on the terminal. */
export async function* afterTyping(pieces: AsyncIterable<Bytes>): AsyncGenerator<Bytes> {
  const held: Bytes[] = [];
  let length = 0;
  for await (const piece of pieces) {
    held.push(piece.slice());
    length += piece.length;
    if (length > MAX_HELD) yield* held.splice(0);
  }
  yield* held;
}
