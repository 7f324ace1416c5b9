/** Results written into the caller's arrays. */
import { aigis768, kems } from 'aigis-kem';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { expect, it } from 'vitest';
import { bytesOf } from '../support/bytes.ts';

const code = (code: string) => expect.objectContaining({ name: 'AigisError', code });

it.each([...kems, aigis768X25519])('$name fills the arrays with what it would have made', (kem) => {
  const [seed, coins] = [bytesOf('seed', kem.lengths.seed), bytesOf('coins', kem.lengths.msg)];
  const keys = kem.keygen();
  const sent = kem.encapsulate(keys.publicKey);
  expect(kem.keygen(seed, keys).secretKey).toBe(keys.secretKey);
  expect(kem.encapsulate(keys.publicKey, coins, sent).cipherText).toBe(sent.cipherText);
  expect(keys).toEqual(kem.keygen(seed));
  expect(sent).toEqual(kem.encapsulate(keys.publicKey, coins));
});

it('still serves as the callback of map', () => {
  const seeds = [bytesOf('a', 64), bytesOf('b', 64)];
  expect(seeds.map(aigis768.keygen)).toEqual(aigis768.keygenMany(seeds));
});

it('writes nothing when a call fails', () => {
  const { publicKey } = aigis768X25519.keygen();
  const sent = aigis768X25519.encapsulate(publicKey);
  const before = structuredClone(sent);
  expect(() => aigis768X25519.encapsulate(publicKey.fill(0, -32), undefined, sent)).toThrow(
    code('INVALID_PUBLIC_KEY'),
  );
  expect(sent).toEqual(before);
});

it('refuses arrays that overlap, by as little as a byte, and takes those that only touch', () => {
  const memory = new Uint8Array(4000);
  const at = (start, length) => memory.subarray(start, start + length);
  const { publicKey } = aigis768.keygen();
  const encapsulate = (secretAt) => () =>
    aigis768.encapsulate(publicKey, undefined, {
      cipherText: at(32, 992),
      sharedSecret: at(secretAt, 32),
    });
  for (const start of [1, 32, 1023]) expect(encapsulate(start)).toThrow(code('INVALID_ARGUMENT'));
  const keys = { publicKey: at(0, 896), secretKey: at(895, 2208) };
  expect(() => aigis768.keygen(undefined, keys)).toThrow(code('INVALID_ARGUMENT'));
  expect(memory.some(Boolean)).toBe(false);
  for (const start of [0, 1024]) expect(encapsulate(start)).not.toThrow();
});

it('refuses wrong arrays, and trusts no method of theirs', () => {
  const keys = aigis768.keygen();
  const keygen = (into) => () => aigis768.keygen(undefined, into);
  expect(keygen('text')).toThrow(code('INVALID_TYPE'));
  expect(keygen({ publicKey: keys.publicKey })).toThrow(code('INVALID_TYPE'));
  expect(keygen({ ...keys, secretKey: new Uint8Array(2209) })).toThrow(code('INVALID_LENGTH'));

  keys.secretKey.set = () => expect.unreachable();
  expect(aigis768.getPublicKey(keygen(keys)().secretKey)).toEqual(keys.publicKey);
});
