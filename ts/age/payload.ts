/** The payload of an age file: a nonce, then chunks of ChaCha20-Poly1305 that know their place. */
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { chacha20poly1305 } from 'aigis-kem/ciphers';
import type { InPlace } from '../ciphers/api.ts';
import { allocate, ascii } from '../shared/bytes.ts';
import type { AigisError } from '../shared/errors.ts';
import { internalOf } from '../shared/internal.ts';
import type { Bytes } from '../shared/types.ts';
import { damaged } from './errors.ts';
import { inUnits, outputs, type Pieces } from './pieces.ts';

export const NONCE_BYTES = 16;
const TAG_BYTES = 16;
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

/** Takes chunk number `index` from `input` to `output`. Gives false if its tag is wrong. */
type Crypt = (index: number, isLast: boolean, input: Bytes, output: Bytes) => boolean;

function chunkCipher(decrypting: boolean, key: Bytes): Crypt {
  const run = internalOf<InPlace>(chacha20poly1305);
  const [nonce, aad] = [allocate(12), allocate(0)];
  const fields = new DataView(nonce.buffer);
  return (index, isLast, input, output) => {
    fields.setUint32(3, index / 2 ** 32);
    fields.setUint32(7, index);
    fields.setUint8(11, Number(isLast));
    return run(decrypting, key, nonce, aad, input, output);
  };
}

/** The last chunk is written only once `pieces` has ended, so a source that fails gives no file. */
export async function* sealChunks(
  key: Bytes,
  pieces: Pieces,
  lend: boolean,
): AsyncGenerator<Bytes> {
  const [crypt, output] = [chunkCipher(false, key), outputs(lend)];
  let index = 0;
  for await (const { runs, length, isLast } of inUnits(pieces, CHUNK)) {
    const sealed = output(isLast ? length + TAG_BYTES : (length / CHUNK) * SEALED_CHUNK);
    let to = 0;
    for (const chunk of isLast ? runs : split(runs, CHUNK)) {
      crypt(index++, isLast, chunk, sealed.subarray(to, to + SEALED_CHUNK));
      to += SEALED_CHUNK;
    }
    yield sealed;
  }
}

function* split(runs: readonly Bytes[], unit: number): Generator<Bytes> {
  for (const run of runs) {
    for (let at = 0; at < run.length; at += unit) yield run.subarray(at, at + unit);
  }
}

function failsAt(index: number): AigisError {
  if (index === 0) return damaged('it does not decrypt');
  return damaged(`it fails after ${index * CHUNK} bytes. Discard any output`);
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
  lend: boolean,
  { first, endsFile }: Span = { first: 0, endsFile: true },
): AsyncGenerator<Bytes> {
  const [crypt, output] = [chunkCipher(true, key), outputs(lend)];
  let index = first;
  for await (const { runs, length, isLast } of inUnits(pieces, SEALED_CHUNK)) {
    if (length < TAG_BYTES + Math.min(index, 1)) throw failsAt(index);
    const plain = output(isLast ? length - TAG_BYTES : (length / SEALED_CHUNK) * CHUNK);
    const isFinal = isLast && endsFile;
    let to = 0;
    for (const chunk of split(runs, SEALED_CHUNK)) {
      const text = plain.subarray(to, to + CHUNK);
      if (!crypt(index, isFinal, chunk, text)) {
        // A full chunk that opens with the other flag is authentic, and tells the cause.
        const isMisplaced = text.length === CHUNK && crypt(index, !isFinal, chunk, text);
        if (isMisplaced || to > 0) yield plain.slice(0, isMisplaced ? to + CHUNK : to);
        if (!isMisplaced) throw failsAt(index);
        const problem = isFinal ? 'its end is missing' : 'more bytes follow its end';
        throw damaged(`${problem}. Discard any output`);
      }
      index++;
      to += CHUNK;
    }
    if (plain.length > 0) yield plain;
  }
}
