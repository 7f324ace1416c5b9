/** What only the holder of a file's keys can see: that they are wiped, and how a payload may end. */
import { buffer } from 'node:stream/consumers';
import { hkdf } from '@noble/hashes/hkdf.js';
import { decrypt } from 'aigis-kem/age';
import { chacha20poly1305 } from 'aigis-kem/ciphers';
import { beforeEach, expect, it, vi } from 'vitest';
import { openChunks } from '../../dist/ts/age/payload.js';
import { arraysMadeBy } from '../api/arrays.ts';
import { isWiped } from '../support/bytes.ts';
import { CHUNK, dataOf, drain, pieces, seal, secretKey } from './support.ts';

vi.mock('@noble/hashes/hkdf.js', { spy: true });
beforeEach(() => void hkdf.mockClear());

const FILE = await seal(dataOf(3 * CHUNK));

/** The file key, and the keys of the header and the payload that come of it. */
function expectFileKeysWiped() {
  const { calls, results } = hkdf.mock;
  const keys = [...calls.map(([, fileKey]) => fileKey), ...results.map(({ value }) => value)];
  expect(keys.map(isWiped)).toEqual([true, true, true, true]);
}

it('wipes a file’s keys when it is encrypted', async () => {
  await seal(dataOf(5));
  expectFileKeysWiped();
});

it.each([
  ['whole', FILE],
  ['damaged', FILE.subarray(0, -1)],
])('wipes a %s file’s keys when it is decrypted', async (_, file) => {
  await drain(decrypt(file, [secretKey]));
  expectFileKeysWiped();
});

it('wipes its copy of a secret key once the header opens, and the rest on a cancel', async () => {
  let stream: ReadableStream;
  const copies = arraysMadeBy(() => {
    stream = decrypt(pieces(FILE), [secretKey]);
  }).filter((array) => Buffer.compare(array, secretKey) === 0);
  const reader = stream.getReader();
  await reader.read();
  expect(copies.map(isWiped)).toEqual([true]);
  await reader.cancel();
  await vi.waitFor(expectFileKeysWiped);
});

it('refuses an empty last chunk after a full one, though both are authentic', async () => {
  const key = new Uint8Array(32).fill(1);
  const chunk = (index, isLast, length) =>
    chacha20poly1305(key, new Uint8Array(12).with(10, index).with(11, isLast)).encrypt(
      dataOf(length),
    );
  const opened = (last) => {
    const payload = Buffer.concat([chunk(0, 0, CHUNK), chunk(1, 1, last)]);
    return buffer(openChunks(key, pieces(payload), { lend: false }));
  };
  expect(await opened(1)).toHaveLength(CHUNK + 1);
  await expect(opened(0)).rejects.toThrow('fails after 65536 bytes');
});
