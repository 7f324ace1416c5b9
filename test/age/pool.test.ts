/** The engine as the command runs it: in lent buffers, and with part of each batch on a pool thread. */
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { expect, it, vi } from 'vitest';
import { fullSpeed } from '../../dist/cli/age/speed.js';
import { decryptFile, encryptFile } from '../../dist/ts/age/file.js';
import {
  CHUNK,
  chunksAt,
  dataOf,
  drain,
  expectSame,
  open,
  pieces,
  publicKey,
  SEALED,
  seal,
  secretKey,
} from './support.ts';

/** A chunk's number has two bytes from here on, on both threads. */
const DATA = dataOf(320 * CHUNK + 1);
const FILE = await seal(DATA);
const PIECE = 2 ** 22;
const { pool } = fullSpeed();

/** Copies each piece only as the next one comes, which is as late as a writer may. */
async function* lateCopies(lent) {
  let last = new Uint8Array(0);
  try {
    for await (const piece of lent) {
      yield last.slice();
      last = piece;
    }
  } finally {
    yield last.slice();
  }
}

async function opened(file, speed) {
  const keyring = { keys: [{ kem, key: secretKey }], locked: [] };
  const plain = await decryptFile({ pieces: pieces(file, PIECE) }, keyring, speed);
  return drain(lateCopies(plain.pieces));
}

it('gives and takes the same files as one thread does', async () => {
  const speed = { lend: true, pool: vi.fn(pool) };
  const file = encryptFile(pieces(DATA, PIECE), [{ kem, key: publicKey }], speed);
  expectSame(await open((await drain(lateCopies(file))).bytes), DATA);
  expectSame((await opened(FILE, speed)).bytes, DATA);
  expect(speed.pool.mock.settledResults.map(({ value }) => value)).toEqual(Array(10).fill(true));
});

it.each([0, 3, 45, 62, 64])('gives out nothing from a changed chunk %i on', async (index) => {
  const file = Buffer.from(FILE.subarray(0, 2 * PIECE));
  file[chunksAt(file) + index * SEALED] ^= 1;
  const { bytes, error } = await opened(file, { lend: true, pool });
  expect(error.code).toBe('DECRYPTION_FAILED');
  expectSame(bytes, DATA.subarray(0, index * CHUNK));
});

it('refuses arrays that are not whole chunks, or are shared', () => {
  const [key, plain, sealed] = [32, CHUNK, SEALED].map((length) => new Uint8Array(length));
  for (const args of [
    [0, key.subarray(1), 0, plain, sealed],
    [0, key, 0, plain, sealed.subarray(1)],
    [0, key, 0, sealed, sealed],
    [1, key, 0, plain, plain],
    [1, key, 0, new Uint8Array(new SharedArrayBuffer(SEALED)), plain],
    [],
  ]) {
    expect(() => pool(...args)).toThrow(TypeError);
  }
});
