/** Bytes on their way through a file's stages, in flat memory. */
import { allocate } from '../shared/bytes.ts';
import type { Bytes } from '../shared/types.ts';

/** A piece may be overwritten once the next is asked for. */
export type Pieces = AsyncIterable<Bytes>;

/** A stage's output is about as long as its piece, so a caller's longer ones are cut to this. */
export const MAX_PIECE: number = 2 ** 20;

/**
 * Where a stage puts its output. With `lend`, two buffers take turns, so that one can be written
 * to disk while the other is filled. Fresh memory would cost about as much as the cipher.
 */
export function outputs(lend: boolean): (length: number) => Bytes {
  if (!lend) return allocate;
  let [current, other] = [allocate(0), allocate(0)];
  return (length) => {
    [current, other] = [other, current];
    if (current.length < length) current = allocate(2 * length);
    return current.subarray(0, length);
  };
}

export interface Batch {
  /** Each is a whole number of units, but the last batch is one run of at most one unit. */
  readonly runs: readonly Bytes[];
  readonly length: number;
  readonly isLast: boolean;
}

/** Regroups bytes into units. The last is held back until the end, and is empty only if all is. */
export async function* inUnits(pieces: Pieces, unit: number): AsyncGenerator<Batch> {
  let [held, spare] = [allocate(unit), allocate(unit)];
  let count = 0;
  try {
    for await (const piece of pieces) {
      if (count + piece.length <= unit) {
        held.set(piece, count);
        count += piece.length;
        continue;
      }
      const start = count > 0 ? unit - count : 0;
      held.set(piece.subarray(0, start), count);
      const first = held.subarray(0, count + start);
      count = ((piece.length - start - 1) % unit) + 1;
      const middle = piece.subarray(start, piece.length - count);
      spare.set(piece.subarray(piece.length - count));
      [held, spare] = [spare, held];
      yield { runs: [first, middle], length: first.length + middle.length, isLast: false };
    }
    yield { runs: [held.subarray(0, count)], length: count, isLast: true };
  } finally {
    held.fill(0);
    spare.fill(0);
  }
}

/** Few enough for the arguments of one call. */
const TEXT_STEP = 4096;

/** Reads the text at the start of some pieces, and then gives the rest of them. */
export class Reader implements Pieces {
  readonly #pieces: AsyncIterator<Bytes>;
  readonly #unread: Bytes[] = [];

  constructor(pieces: Pieces) {
    this.#pieces = pieces[Symbol.asyncIterator]();
  }

  /** Undefined at the end. */
  async piece(): Promise<Bytes | undefined> {
    return this.#unread.pop() ?? (await this.#pieces.next()).value;
  }

  unread(bytes: Bytes): void {
    if (bytes.length > 0) this.#unread.push(bytes);
  }

  /** One character for each byte, through the first `stop`, or up to `limit` or the end. */
  async text(limit: number, stop?: string): Promise<string> {
    let text = '';
    while (text.length < limit) {
      const piece = await this.piece();
      if (!piece) break;
      const part = piece.subarray(0, Math.min(limit - text.length, TEXT_STEP));
      const through = stop ? part.indexOf(stop.charCodeAt(0)) + 1 : 0;
      const length = through || part.length;
      text += Reflect.apply(String.fromCharCode, null, part.subarray(0, length));
      this.unread(piece.subarray(length));
      if (through) break;
    }
    return text;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Bytes> {
    for (let piece = await this.piece(); piece; piece = await this.piece()) yield piece;
  }
}
