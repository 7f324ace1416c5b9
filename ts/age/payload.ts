/** The payload of an age file: a nonce, then chunks of ChaCha20-Poly1305 that know their place. */
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { chacha20poly1305 } from 'aigis-kem/ciphers';
import type { InPlace } from '../ciphers/api.ts';
import { TAG_BYTES } from '../ciphers/table.ts';
import { allocate, ascii } from '../shared/bytes.ts';
import type { AigisError } from '../shared/errors.ts';
import { internalOf } from '../shared/internal.ts';
import type { Bytes } from '../shared/types.ts';
import { damaged } from './errors.ts';
import { inUnits, outputs, type Pieces } from './pieces.ts';

export const NONCE_BYTES = 16;
export const CHUNK: number = 2 ** 16;
export const SEALED_CHUNK: number = CHUNK + TAG_BYTES;

export function payloadKey(fileKey: Bytes, nonce: Bytes): Bytes {
  return hkdf(sha256, fileKey, nonce, ascii('payload'), 32) as Bytes;
}

/** The size of the plaintext in chunks of `length` bytes in all. Only a first chunk may be empty. */
export function plaintextSize(length: number): number {
  const chunks = Math.ceil(length / SEALED_CHUNK);
  const size = length - chunks * TAG_BYTES;
  if (length === TAG_BYTES || (length > 0 && size > (chunks - 1) * CHUNK)) return size;
  throw damaged('no age file has its length');
}

/** Takes whole chunks, none a file's last, through the cipher on another thread. False if any fails. */
export type PoolCipher = (
  decrypting: number,
  key: Bytes,
  first: number,
  input: Bytes,
  output: Bytes,
) => Promise<boolean>;

export interface Speed {
  /** See `outputs`. */
  readonly lend: boolean;
  /** Only for pieces that nobody else can touch. */
  readonly pool?: PoolCipher;
}

/** Fewer chunks do not pay for waking a thread. */
const WORTH_SHARING = 6;
/** Under half, since the other core also reads and writes. */
const POOL_SHARE = 0.4;

/** The cipher of one payload, in one direction. */
class ChunkCipher {
  /** The number of the next chunk. */
  index: number;
  readonly #decrypting: boolean;
  readonly #key: Bytes;
  readonly #pool: PoolCipher | undefined;
  readonly #nonce = allocate(12);
  readonly #fields = new DataView(this.#nonce.buffer);
  readonly #aad = allocate(0);

  constructor(decrypting: boolean, key: Bytes, index: number, pool: PoolCipher | undefined) {
    this.index = index;
    this.#decrypting = decrypting;
    this.#key = key;
    this.#pool = pool;
  }

  /** Gives false, and stays at this chunk, if its tag is wrong. */
  one(isLast: boolean, input: Bytes, output: Bytes): boolean {
    this.#fields.setUint32(3, this.index / 2 ** 32);
    this.#fields.setUint32(7, this.index);
    this.#fields.setUint8(11, Number(isLast));
    const run = internalOf<InPlace>(chacha20poly1305);
    const isDone = run(this.#decrypting, this.#key, this.#nonce, this.#aad, input, output);
    if (isDone) this.index++;
    return isDone;
  }

  /** Takes whole chunks that are not the last. Gives how many came before any with a wrong tag. */
  async many(input: Bytes, output: Bytes): Promise<number> {
    const [from, to] = this.#decrypting ? [SEALED_CHUNK, CHUNK] : [CHUNK, SEALED_CHUNK];
    const count = input.length / from;
    const parts = (start: number, end: number): [Bytes, Bytes] => [
      input.subarray(start * from, end * from),
      output.subarray(start * to, end * to),
    ];
    const theirs = this.#pool && count >= WORTH_SHARING ? Math.round(count * POOL_SHARE) : 0;
    const own = count - theirs;
    const helping =
      theirs > 0 &&
      this.#pool?.(Number(this.#decrypting), this.#key, this.index + own, ...parts(own, count));
    let done = 0;
    while (done < own && this.one(false, ...parts(done, done + 1))) done++;
    if (helping && (await helping) && done === own) {
      this.index += theirs;
      return count;
    }
    // The pool does not say which chunk failed.
    while (done < count && this.one(false, ...parts(done, done + 1))) done++;
    return done;
  }
}

/** The last chunk is written only once `pieces` has ended, so a source that fails gives no file. */
export async function* sealChunks(key: Bytes, pieces: Pieces, speed: Speed): AsyncGenerator<Bytes> {
  const [cipher, output] = [new ChunkCipher(false, key, 0, speed.pool), outputs(speed.lend)];
  for await (const { runs, length, isLast } of inUnits(pieces, CHUNK)) {
    const sealed = output(isLast ? length + TAG_BYTES : (length / CHUNK) * SEALED_CHUNK);
    let to = 0;
    for (const run of runs) {
      if (isLast) cipher.one(true, run, sealed);
      else to += SEALED_CHUNK * (await cipher.many(run, sealed.subarray(to)));
    }
    yield sealed;
  }
}

function failsAt({ index }: ChunkCipher): AigisError {
  if (index === 0) return damaged('it does not decrypt');
  return damaged(`it fails after ${index * CHUNK} bytes. Discard any output`);
}

/** A full chunk that fails may open with the other flag. It is then authentic, and tells the cause. */
function* refuse(cipher: ChunkCipher, wasLast: boolean, chunk: Bytes): Generator<Bytes, never> {
  const text = allocate(CHUNK);
  if (chunk.length < SEALED_CHUNK || !cipher.one(!wasLast, chunk, text)) throw failsAt(cipher);
  yield text;
  const problem = wasLast ? 'its end is missing' : 'more bytes follow its end';
  throw damaged(`${problem}. Discard any output`);
}

export interface Span {
  /** The number of the first chunk. */
  readonly first: number;
  /** Whether the chunks run to the end of the file. */
  readonly endsFile: boolean;
}

/** Gives every chunk that is authentic, up to the first fault, and no byte of any other. */
export async function* openChunks(
  key: Bytes,
  pieces: Pieces,
  speed: Speed,
  { first, endsFile }: Span = { first: 0, endsFile: true },
): AsyncGenerator<Bytes> {
  const [cipher, output] = [new ChunkCipher(true, key, first, speed.pool), outputs(speed.lend)];
  for await (const { runs, length, isLast } of inUnits(pieces, SEALED_CHUNK)) {
    // Only the chunk of an empty file may be empty.
    if (length < TAG_BYTES + Math.min(cipher.index, 1)) throw failsAt(cipher);
    const plain = output(isLast ? length - TAG_BYTES : (length / SEALED_CHUNK) * CHUNK);
    const isFinal = isLast && endsFile;
    let to = 0;
    for (const run of runs) {
      const count = isLast
        ? Number(cipher.one(isFinal, run, plain))
        : await cipher.many(run, plain.subarray(to));
      to += count * CHUNK;
      const failed = run.subarray(count * SEALED_CHUNK, (count + 1) * SEALED_CHUNK);
      if (failed.length === 0) continue;
      if (to > 0) yield plain.slice(0, to);
      yield* refuse(cipher, isFinal, failed);
    }
    if (plain.length > 0) yield plain;
  }
}
