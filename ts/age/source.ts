/** Whatever a caller gives as a file or a plaintext, as pieces. */
import { allocate, byteLength, copyBytes, describe, isBytes, view } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import type { Bytes } from '../shared/types.ts';
import { MAX_PIECE, type Pieces } from './pieces.ts';

/** A Node stream is an async iterable. */
export type ByteSource =
  Uint8Array | ArrayBuffer | Blob | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

export interface Seekable {
  readonly size: number;
  /** Needs a `length` of at most `MAX_PIECE`. Gives less only if the file has shrunk. */
  read(position: number, length: number): Promise<Bytes>;
}

export interface Source {
  readonly pieces: Pieces;
  readonly seekable?: Seekable;
  /** Stops the source, even while it is silent. */
  cancel(reason?: unknown): unknown;
}

export async function* piecesOf(
  file: Seekable,
  start: number,
  end: number,
  step = MAX_PIECE,
): AsyncGenerator<Bytes> {
  for (let at = start; at < end; at += step) {
    const length = Math.min(step, end - at);
    const piece = await file.read(at, length);
    if (piece.length < length) {
      throw new AigisError('INVALID_LENGTH', 'The source shrank while it was being read.');
    }
    yield piece;
  }
}

/** Shared memory is copied, so that the bytes that are decrypted are those that were checked. */
function part(bytes: Uint8Array, start: number, length: number): Bytes {
  const piece = view(bytes, start, length);
  return describe(piece.buffer) === 'an ArrayBuffer' ? (piece as Bytes) : allocate(piece);
}

/** Memory is never waited for, so timers and a page's events get a turn after this much of it. */
const TURN_BYTES: number = 2 ** 25;

function fromBytes(bytes: Uint8Array): Source {
  const size = byteLength(bytes, 'source');
  let sinceTurn = 0;
  async function read(position: number, length: number): Promise<Bytes> {
    sinceTurn += length;
    if (sinceTurn > TURN_BYTES) {
      await new Promise((resolve) => setTimeout(resolve));
      sinceTurn = 0;
    }
    const isWhole = byteLength(bytes, 'source') >= size;
    return isWhole ? part(bytes, position, length) : allocate(0);
  }
  return { pieces: piecesOf({ size, read }, 0, size), seekable: { size, read }, cancel() {} };
}

type Next = () => Promise<{ done?: boolean; value?: unknown }>;

async function* checked(next: Next): AsyncGenerator<Bytes> {
  for (let result = await next(); !result.done; result = await next()) {
    const { value } = result;
    if (typeof value === 'string') {
      const message =
        'The source gave a string, where bytes are needed. Give its stream no encoding, or encode the text first.';
      throw new AigisError('INVALID_TYPE', message);
    }
    const length = byteLength(value, 'Each chunk of the source');
    for (let at = 0; at < length; at += MAX_PIECE) {
      yield part(value as Uint8Array, at, Math.min(MAX_PIECE, length - at));
    }
  }
}

function spent(): AigisError {
  const message = 'The source has been read, or is being read. Give each call a stream of its own.';
  return new AigisError('INVALID_ARGUMENT', message);
}

function fromBuffer(buffer: ArrayBuffer): Source {
  try {
    return fromBytes(new Uint8Array(buffer));
  } catch {
    throw new AigisError('INVALID_LENGTH', 'source has 0 bytes, because it was transferred.');
  }
}

/** More than the largest header, even in armor. */
const START_BYTES = 4 * MAX_PIECE;

/**
 * A web stream refills itself unasked, perhaps in the same buffer. So a chunk is copied if it may
 * have to wait: one of several pieces, or one that may hold the end of a header.
 */
function fromWebStream(stream: ReadableStream): Source {
  if (stream.locked) throw spent();
  const reader = stream.getReader();
  let total = 0;
  async function next(): ReturnType<Next> {
    const { done, value } = await reader.read();
    if (!isBytes(value)) return { done, value };
    const mayWait = total < START_BYTES || value.length > MAX_PIECE;
    total += value.length;
    return { value: mayWait ? copyBytes(value, 'Each chunk of the source') : value };
  }
  return { pieces: checked(next), cancel: (reason) => reader.cancel(reason) };
}

/** All of a Blob is read as a stream, since Node gives a file of over 4 GiB a wrong `size`. */
function fromBlob(blob: Blob): Source {
  let reader: ReadableStreamDefaultReader | undefined;
  const read = async (position: number, length: number): Promise<Bytes> =>
    new Uint8Array(await blob.slice(position, position + length).arrayBuffer());
  return {
    pieces: checked(() => {
      reader ??= blob.stream().getReader();
      return reader.read();
    }),
    seekable: { size: blob.size, read },
    cancel: (reason) => reader?.cancel(reason),
  };
}

interface NodeStream {
  readonly readableEnded: boolean;
  on(event: string, listener: () => void): NodeStream;
  destroy(): void;
}

function fromIterable(iterable: AsyncIterable<unknown>): Source {
  const stream = 'readableEnded' in iterable ? (iterable as unknown as NodeStream) : undefined;
  if (stream?.readableEnded) throw spent();
  // Until it is first read, a Node stream must neither flow past us nor crash on an error.
  stream?.on('readable', () => {}).on('error', () => {});
  const iterator = iterable[Symbol.asyncIterator]();
  let isSuspended = false;
  return {
    pieces: checked(async () => {
      isSuspended = false;
      const result = await iterator.next();
      isSuspended = true;
      return result;
    }),
    cancel() {
      if (isSuspended) return iterator.return?.();
      // A generator that is running hears `return` only after its next chunk, which may never come.
      stream?.destroy();
      Promise.resolve(iterator.return?.()).catch(() => {});
    },
  };
}

export function sourceOf(source: unknown): Source {
  if (isBytes(source)) return fromBytes(source);
  const kind = describe(source);
  if (kind.endsWith('ArrayBuffer')) return fromBuffer(source as ArrayBuffer);
  if (kind === 'a Blob' || kind === 'a File') return fromBlob(source as Blob);
  const object = Object(source);
  if (typeof object.getReader === 'function') return fromWebStream(object);
  if (typeof object[Symbol.asyncIterator] === 'function') return fromIterable(object);
  const advice = typeof source === 'string' ? ' For text, use new TextEncoder().encode(text).' : '';
  const message = `source must be a Uint8Array, an ArrayBuffer, a Blob, a stream or an async iterable of bytes, not ${kind}.${advice}`;
  throw new AigisError('INVALID_TYPE', message);
}

export async function stop(source: Source, reason?: unknown): Promise<void> {
  try {
    await source.cancel(reason);
  } catch {
    // A source that has failed refuses to be cancelled, and has stopped all the same.
  }
}

/**
 * Reads only as fast as it is read. However it ends, the source is stopped and `wipe` is called.
 * Each of `pieces` must own its buffer.
 */
export function toStream(
  pieces: AsyncGenerator<Bytes>,
  source: Source,
  wipe: () => void,
): ReadableStream<Bytes> {
  function cancel(reason: unknown): Promise<void> {
    pieces.return(undefined).then(wipe, wipe);
    return stop(source, reason);
  }
  async function pull(controller: ReadableStreamDefaultController<Bytes>): Promise<void> {
    try {
      const { done, value } = await pieces.next();
      if (!done) return controller.enqueue(value);
      wipe();
      controller.close();
    } catch (error) {
      void cancel(error);
      throw error;
    }
  }
  return new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
}
