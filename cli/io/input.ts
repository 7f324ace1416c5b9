/** Reading a file or standard input, in chunks or whole. */
import * as fs from 'node:fs';
import { promisify } from 'node:util';
import type { Pieces } from '../../ts/age/pieces.ts';
import type { Seekable, Source } from '../../ts/age/source.ts';
import { allocate } from '../../ts/shared/bytes.ts';
import { AigisError } from '../../ts/shared/errors.ts';
import type { Bytes } from '../../ts/shared/types.ts';
import { cannot, failure } from './errors.ts';
import { afterTyping, readFile, readInto, readPipe } from './read.ts';
import { isPipeOrTerminal, onTerminal, STANDARD } from './standard.ts';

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
  const pipe = isPipeOrTerminal(fd) ? readPipe(fd) : undefined;
  const pieces = pipe?.pieces ?? readFile(fd);
  let isOpen = true;
  function close(): void {
    if (pipe) pipe.close();
    else if (isOpen && fd !== 0) fs.closeSync(fd);
    isOpen = false;
  }
  async function* counted(pieces: Pieces): AsyncGenerator<Bytes> {
    try {
      for await (const piece of pieces) {
        input.bytesRead += piece.length;
        yield piece;
      }
      close(); // Windows replaces no file that is open.
    } catch (error) {
      fail(error);
    }
  }
  const read: Seekable['read'] = (position, length) => {
    input.bytesRead += length;
    return readInto(fd, new Uint8Array(length), position).catch(fail);
  };
  const input: Input = {
    pieces: counted(isTerminal ? afterTyping(pieces) : pieces),
    // Standard input may stand anywhere in its file.
    seekable: stats.isFile() && fd !== 0 ? { size: stats.size, read } : undefined,
    size: stats.isFile() ? stats.size : undefined,
    isTerminal,
    bytesRead: 0,
    cancel: close,
  };
  return input;
}

function tooLarge(path: string, limit: number, advice: string): Error {
  const size = limit < 2 ** 20 ? `${limit / 2 ** 10} KiB` : `${Math.round(limit / 2 ** 20)} MiB`;
  const message = `Cannot read ${sourceName(path)}: it is too large, over ${size}. ${advice}`;
  return failure('EFBIG', message.trim());
}

/**
 * Stops as soon as there is too much, since a pipe or a device may never end. The input may be a
 * secret, so the copies on the way are wiped.
 */
export async function readInput(path: string, limit: number, advice = ''): Promise<Buffer> {
  const input = await openInput(path);
  const chunks: Buffer[] = [];
  try {
    for await (const piece of input.pieces) {
      chunks.push(Buffer.from(allocate(piece).buffer));
      piece.fill(0);
      if (input.bytesRead > limit) throw tooLarge(path, limit, advice);
    }
    const whole = Buffer.from(allocate(input.bytesRead).buffer);
    chunks.reduce((at, chunk) => at + chunk.copy(whole, at), 0);
    return whole;
  } finally {
    input.cancel();
    for (const chunk of chunks) chunk.fill(0);
  }
}
