/** The reader refuses a file for its true cause, before it tries a key where it can. */
import { buffer } from 'node:stream/consumers';
import { decrypt, inspect } from 'aigis-kem/age';
import { aigis768Sm2, aigis768X25519 } from 'aigis-kem/hybrid';
import { expect, it, vi } from 'vitest';
import { findFileKey } from '../../ts/age/file-key.ts';
import { plaintextSize } from '../../ts/age/payload.ts';
import { unwrap, wrap } from '../../ts/age/stanza.ts';
import {
  CHUNK,
  chunksAt,
  dataOf,
  open,
  publicKey,
  refusal,
  SEALED,
  seal,
  secretKey,
} from './support.ts';

const MAC = `--- ${'A'.repeat(43)}\n`;
const fileWith = (header: string) =>
  Buffer.from(`age-encryption.org/v1\n${header}${'\0'.repeat(32)}`, 'latin1');
const stanzasOf = (...types: string[]) => types.map((type) => `-> ${type}\n\n`).join('') + MAC;

it.each([
  MAC,
  ...['a  b', 'a ', 'a\tb', 'caf\xe9'].map((args) => stanzasOf(args)),
  `-> a\n${'A'.repeat(68)}\n${MAC}`,
  `-> a\nAB\n${MAC}`,
  `-> a\n\nAAAA${MAC}`,
  `-> a\n\n${MAC.replace('A', 'AAAAA')}`,
])('a header is malformed: %j', async (header) => {
  await expect(inspect(fileWith(header))).rejects.toMatchObject(
    refusal('DECRYPTION_FAILED', 'header is malformed'),
  );
});

it('says where a file ends, and takes no other version', async () => {
  const file = await seal(dataOf(10));
  await expect(open(file.subarray(0, 100))).rejects.toThrow('ends in its header');
  await expect(open(file.subarray(0, chunksAt(file) - 1))).rejects.toThrow('ends after its header');
  await expect(open(file.with(-1, file.at(-1) ^ 1))).rejects.toThrow('does not decrypt');
  await expect(inspect(file.with('age-encryption.org/v'.length, 0x32))).rejects.toMatchObject(
    refusal('UNSUPPORTED_FORMAT'),
  );
});

it('knows no file whose last chunk is empty, but for the first', () => {
  expect([16, SEALED, SEALED + 17].map(plaintextSize)).toEqual([0, CHUNK, CHUNK + 1]);
  for (const length of [0, 15, SEALED + 1, SEALED + 16]) {
    expect(() => plaintextSize(length)).toThrow('no age file has its length');
  }
});

it('gives no empty piece', async () => {
  const [empty, long] = [await seal(dataOf(0)), await seal(dataOf(2 * CHUNK), { armor: true })];
  const lengths = async (file, options?) => {
    const found = [];
    for await (const piece of decrypt(file, [secretKey], options)) found.push(piece.length);
    return found;
  };
  expect(await lengths(empty)).toEqual([]);
  expect(await lengths(long, { start: 1, end: 4 })).toEqual([3]);
});

it('counts no grease, and quotes little of a stranger’s kinds', async () => {
  const file = fileWith(stanzasOf('a-grease', 'x'.repeat(70), 'b', 'c', 'd', 'e'));
  await expect(open(file)).rejects.toThrow(
    `has 5 recipients, and no key that was given matches. It is the wrong key, or the file's header was changed. It needs a key for ${'x'.repeat(64)} or b or c or d, not Aigis768-X25519.`,
  );
  await expect(open(fileWith(stanzasOf('a-grease')))).rejects.toThrow(/changed\.$/);
});

it('asks for another kind of key only if none that was given is of a kind in the file', async () => {
  const wrong = [aigis768X25519.keygen().secretKey];
  const file = await seal(dataOf(1));
  await expect(buffer(decrypt(file, wrong))).rejects.toThrow(/has one recipient.*changed\.$/);
  const mixed = Buffer.from(file.toString('latin1').replace('---', '-> b\n\n---'), 'latin1');
  await expect(buffer(decrypt(mixed, wrong))).rejects.toThrow(/has 2 recipients.*changed\.$/);
});

it('passes on a failure that is no wrong key', async () => {
  const failure = new Error('The terminal has gone.');
  const later = vi.fn();
  const keyring = { keys: [], locked: [() => Promise.reject(failure), later] };
  await expect(findFileKey({ stanzas: [], text: '' }, keyring)).rejects.toBe(failure);
  expect(later).not.toHaveBeenCalled();

  const stanza = wrap(aigis768X25519, publicKey, new Uint8Array(16));
  expect(() => unwrap(aigis768X25519, new Uint8Array(1), [stanza])).toThrow('secretKey');
  expect(unwrap(aigis768Sm2, new Uint8Array(1), [stanza])).toBeNull();
});
