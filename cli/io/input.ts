/** Reading a file or standard input, in chunks or whole. */
import * as fs from 'node:fs';
import { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { ReadStream } from 'node:tty';
import { promisify } from 'node:util';
import { MAX_PIECE, type Pieces } from '../../ts/age/pieces.ts';
import type { Seekable, Source } from '../../ts/age/source.ts';
import { allocate } from '../../ts/shared/bytes.ts';
import { AigisError } from '../../ts/shared/errors.ts';
import type { Bytes } from '../../ts/shared/types.ts';
import { cannot, failure } from './errors.ts';
import { isPipeOrTerminal, onTerminal, STANDARD } from './standard.ts';
import { started } from './write.ts';

export function sourceName(path: string): string {
  return path === STANDARD ? 'standard input' : path;
}

/** Runs a parser, and puts `source` before any complaint. */
export async function naming<T>(source: string, parse: () => T | Promise<T>): Promise<T> {
  try {
    return await parse();
  } catch (error) {
    if (error instanceof AigisError) error.message = `${source}: ${error.message}`;
    throw error;
  }
}

export interface Input extends Source {
  /** Known for a regular file only. */
  readonly size: number | undefined;
  readonly isTerminal: boolean;
  bytesRead: number;
}

/** With a `position` of null, it reads from where the last read ended. */
function readInto(fd: number, buffer: Bytes, position: number | null): Promise<Bytes> {
  return new Promise((resolve, reject) => {
    fs.read(fd, buffer, 0, buffer.length, position, (error, count) =>
      error ? reject(error) : resolve(buffer.subarray(0, count)),
    );
  });
}

/**
 * A large array starts 16 bytes into a page. AMD's CPUs copy five times slower to just past the
 * source's place in its page, which is how the kernel would fill it.
 */
const SKEW = 48;

const readBuffer = (): Bytes => allocate(SKEW + MAX_PIECE).subarray(SKEW);

/** A pool thread fills one buffer while the other is in use. */
async function* readAhead(fd: number): AsyncGenerator<Bytes> {
  let [current, other] = [readBuffer(), readBuffer()];
  for (let piece = await readInto(fd, current, null); piece.length > 0; ) {
    [current, other] = [other, current];
    const reading = started(readInto(fd, current, null));
    yield piece;
    piece = await reading;
  }
}

/** Not on a pool thread, where a read of a silent pipe would keep the process from ending. */
function streamOf(fd: number): Readable {
  if (fd === 0) return process.stdin;
  return onTerminal(fd) ? new ReadStream(fd) : new Socket({ fd, writable: false });
}

async function* piecesOf(stream: Readable): AsyncGenerator<Bytes> {
  for await (const chunk of stream) {
    for (let at = 0; at < chunk.length; at += MAX_PIECE) yield chunk.subarray(at, at + MAX_PIECE);
  }
}

export async function openInput(path: string): Promise<Input> {
  const fail = (error: unknown): never => {
    throw cannot(`read ${sourceName(path)}`, error);
  };
  const fd = path === STANDARD ? 0 : await promisify(fs.open)(path, 'r').catch(fail);
  const stats = fs.fstatSync(fd);
  const isTerminal = onTerminal(fd);
  if (path === STANDARD && isTerminal) {
    console.error('Reading from the terminal, since no file was named. Ctrl+D ends the input.');
  }
  // Reading it throws its error.
  const stream = isPipeOrTerminal(fd) ? streamOf(fd).on('error', () => {}) : undefined;
  async function* counted(pieces: Pieces): AsyncGenerator<Bytes> {
    try {
      for await (const piece of pieces) {
        input.bytesRead += piece.length;
        yield piece;
      }
    } catch (error) {
      fail(error);
    }
  }
  const read: Seekable['read'] = (position, length) => {
    input.bytesRead += length;
    return readInto(fd, new Uint8Array(length), position).catch(fail);
  };
  const input: Input = {
    pieces: counted(stream ? piecesOf(stream) : readAhead(fd)),
    // Standard input may stand anywhere in its file.
    seekable: stats.isFile() && fd !== 0 ? { size: stats.size, read } : undefined,
    size: stats.isFile() ? stats.size : undefined,
    isTerminal,
    bytesRead: 0,
    cancel: () => stream?.destroy() ?? (fd !== 0 && fs.close(fd, () => {})),
  };
  return input;
}

function tooLarge(path: string, limit: number, advice: string): Error {
  const size = limit < 2 ** 20 ? `${limit / 2 ** 10} KiB` : `${Math.round(limit / 2 ** 20)} MiB`;
  const message = `Cannot read ${sourceName(path)}: it is too large, over ${size}. ${advice}`;
  return failure('EFBIG', message.trim());
}

/** Stops as soon as there is too much, since a pipe or a device may never end. */
export async function readInput(path: string, limit: number, advice = ''): Promise<Buffer> {
  const input = await openInput(path);
  const chunks: Buffer[] = [];
  try {
    for await (const piece of input.pieces) {
      if (input.bytesRead > limit) throw tooLarge(path, limit, advice);
      chunks.push(Buffer.from(allocate(piece).buffer));
    }
  } finally {
    input.cancel();
  }
  const whole = Buffer.from(allocate(input.bytesRead).buffer);
  chunks.reduce((at, chunk) => at + chunk.copy(whole, at), 0);
  return whole;
}
