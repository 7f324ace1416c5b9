/** Whole age files, for the library and the command alike. */
import { ascii } from '../shared/bytes.ts';
import { randomBytes } from '../shared/random.ts';
import type { Bytes } from '../shared/types.ts';
import { armor } from './armor.ts';
import { damaged } from './errors.ts';
import { findFileKey, type Keyring, newFileKey, type Recipients } from './file-key.ts';
import { type Opened, readStart, writeHeader } from './header.ts';
import {
  CHUNK,
  NONCE_BYTES,
  openChunks,
  payloadKey,
  plaintextSize,
  SEALED_CHUNK,
  type Speed,
  sealChunks,
} from './payload.ts';
import type { Pieces } from './pieces.ts';
import { piecesOf, type Seekable, type Source } from './source.ts';

async function* binaryFile(pieces: Pieces, to: Recipients, speed: Speed): AsyncGenerator<Bytes> {
  const nonce = randomBytes(NONCE_BYTES);
  const { fileKey, stanzas } = await newFileKey(to);
  const [header, key] = [writeHeader(stanzas, fileKey), payloadKey(fileKey, nonce)];
  fileKey.fill(0);
  try {
    yield header;
    yield nonce;
    yield* sealChunks(key, pieces, speed);
  } finally {
    key.fill(0);
  }
}

export function encryptFile(
  pieces: Pieces,
  to: Recipients,
  { isArmored, ...speed }: Speed & { isArmored: boolean },
): AsyncGenerator<Bytes> {
  const file = binaryFile(pieces, to, speed);
  return isArmored ? armor(file, speed.lend) : file;
}

export interface AgeFile extends Opened {
  readonly nonce: Bytes;
  /** The chunks alone, if they can be read at any place. */
  readonly chunks?: Seekable;
}

/** A header is read in steps of this, so that little of what follows it is read too. */
const HEADER_STEP: number = 2 ** 14;

/** Reads up to the first chunk. Only a binary file can be sought in, and only if that is wanted. */
export async function readFile({ pieces, seekable }: Source, seeks: boolean): Promise<AgeFile> {
  const file = seeks ? seekable : undefined;
  const opened = await readStart(file ? piecesOf(file, 0, file.size, HEADER_STEP) : pieces);
  if (file && opened.isArmored) return readFile({ pieces, cancel() {} }, false);
  const nonce = ascii(await opened.rest.text(NONCE_BYTES));
  if (nonce.length < NONCE_BYTES) throw damaged('it ends after its header');
  if (!file) return { ...opened, nonce };
  const offset = opened.header.text.length + NONCE_BYTES;
  const read: Seekable['read'] = (position, length) => file.read(offset + position, length);
  return { ...opened, nonce, chunks: { size: file.size - offset, read } };
}

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** The part of the range that is in `pieces`, which begin at `position`. It reads all of them. */
async function* within(pieces: Pieces, position: number, range: Range): AsyncGenerator<Bytes> {
  let at = position;
  for await (const piece of pieces) {
    const wanted = piece.slice(Math.max(range.start - at, 0), Math.max(range.end - at, 0));
    at += piece.length;
    if (wanted.length > 0) yield wanted;
  }
}

async function* seek(
  key: Bytes,
  chunks: Seekable,
  speed: Speed,
  range: Range,
): AsyncGenerator<Bytes> {
  const size = plaintextSize(chunks.size);
  const count = Math.ceil(chunks.size / SEALED_CHUNK);
  function open(first: number, after: number): Pieces {
    const end = Math.min(after * SEALED_CHUNK, chunks.size);
    const pieces = piecesOf(chunks, first * SEALED_CHUNK, end);
    return openChunks(key, pieces, speed, { first, endsFile: after === count });
  }
  // Only the last chunk proves the length, so nothing is given out before it has opened.
  for await (const piece of open(count - 1, count)) piece.fill(0);
  const end = Math.min(range.end, size);
  if (range.start >= end) return;
  const first = Math.floor(range.start / CHUNK);
  yield* within(open(first, Math.ceil(end / CHUNK)), first * CHUNK, range);
}

async function* plaintext(
  key: Bytes,
  { rest, chunks }: AgeFile,
  speed: Speed,
  range?: Range,
): AsyncGenerator<Bytes> {
  try {
    if (!range) yield* openChunks(key, rest, speed);
    else if (chunks) yield* seek(key, chunks, speed, range);
    else yield* within(openChunks(key, rest, speed), 0, range);
  } finally {
    key.fill(0);
  }
}

/** Resolves once a key has opened the header. Each chunk is authenticated before it is given out. */
export async function decryptFile(
  source: Source,
  keyring: Keyring,
  { range, ...speed }: Speed & { range?: Range },
): Promise<{ pieces: Pieces; isArmored: boolean }> {
  const file = await readFile(source, range !== undefined);
  const fileKey = await findFileKey(file.header, keyring);
  const key = payloadKey(fileKey, file.nonce);
  fileKey.fill(0);
  return { pieces: plaintext(key, file, speed, range), isArmored: file.isArmored };
}
