import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { shake256 } from '@noble/hashes/sha3.js';
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { aigis768, aigisEnc2Sm3, aigisEnc4, kems } from 'aigis-kem';
import { aigis768X25519 as hybrid } from 'aigis-kem/hybrid';
import { open, seal } from 'aigis-kem/seal';
import { describe, expect, it } from 'vitest';
import { expectFailure } from '../support/failure.ts';
import { flipped } from '../support/vectors.ts';
import { EXPECTED_STORED, openStored } from './stored.ts';

const message = utf8ToBytes('Meet at the north gate.');
const aad = utf8ToBytes('order 17');

it('opens the vectors, and the frozen key files and messages of every KEM', () => {
  expect(openStored()).toEqual(EXPECTED_STORED);
  expect(EXPECTED_STORED.frozen).toHaveLength(11);
});

it.each([...kems, hybrid])('seals to $name in the stated format', (kem) => {
  const { publicKey, secretKey } = kem.keygen();
  const sealed = seal(kem, publicKey, message, aad);
  const split = 1 + kem.lengths.cipherText;
  const secret = kem.decapsulate(sealed.slice(1, split), secretKey);
  const key = shake256(concatBytes(utf8ToBytes('aigis-kem seal\x01'), secret), { dkLen: 32 });
  expect(sealed[0]).toBe(1);
  expect(sealed.slice(split)).toEqual(
    chacha20poly1305(key, new Uint8Array(12), aad).encrypt(message),
  );
  expect(open(kem, secretKey, sealed, aad)).toEqual(message);
  expect(seal(kem, publicKey, message, aad)).not.toEqual(sealed);
});

describe('a sealed message', () => {
  const { publicKey, secretKey } = hybrid.keygen();
  const sealed = seal(hybrid, publicKey, message, aad);
  const refuses = (bytes, code = 'DECRYPTION_FAILED', text = '') =>
    expectFailure(() => open(hybrid, secretKey, bytes, aad), code, text);

  it.each([0, 1, 3_000_001])('carries %i bytes, in arrays that own their buffers', (length) => {
    const plaintext = Buffer.alloc(length, 'abcdefg');
    const made = seal(hybrid, publicKey, plaintext);
    const opened = open(hybrid, secretKey, Buffer.from(made), new Uint8Array(0));
    expect(plaintext.equals(opened)).toBe(true);
    expect([made.buffer.byteLength, opened.buffer.byteLength]).toEqual([1041 + length, length]);
  });

  it('does not open with any byte changed, removed or added', () => {
    for (let i = 1; i < sealed.length; i++) refuses(flipped(sealed, i, 1 << (i % 8)));
    for (let i = 0; i < sealed.length; i++) refuses(sealed.subarray(0, i));
    refuses(sealed.subarray(0, 1040), 'DECRYPTION_FAILED', 'truncated');
    refuses(concatBytes(sealed, Uint8Array.of(0)));
    refuses(sealed.slice().fill(0, 993, 1025));
    expect(open(hybrid, secretKey, sealed, aad)).toEqual(message);
  });

  it('does not open with another key, KEM or aad', () => {
    expectFailure(() => open(hybrid, hybrid.keygen().secretKey, sealed, aad), 'DECRYPTION_FAILED');
    expectFailure(() => open(hybrid, secretKey, sealed), 'DECRYPTION_FAILED', 'aad');
    for (const kem of [aigis768, aigisEnc4]) {
      expectFailure(
        () => open(kem, kem.keygen().secretKey, sealed, aad),
        'DECRYPTION_FAILED',
        'KEM',
      );
    }
  });

  it('of another version is unsupported, however short', () => {
    for (const bytes of [sealed.with(0, 0), sealed.with(0, 2), Uint8Array.of(255)]) {
      refuses(bytes, 'UNSUPPORTED_FORMAT', `not ${bytes[0]}`);
    }
  });

  it('is not blamed for a wrong argument', () => {
    expectFailure(() => seal('Aigis-enc-2', publicKey, message), 'INVALID_TYPE', 'getKem');
    expectFailure(() => seal(publicKey, message), 'INVALID_TYPE', 'kem');
    expectFailure(() => seal(hybrid, publicKey, 'text'), 'INVALID_TYPE', /plaintext.*TextEncoder/);
    expectFailure(
      () => seal(hybrid, publicKey.slice().fill(0, -32), message),
      'INVALID_PUBLIC_KEY',
    );
    expectFailure(() => open(hybrid, secretKey, sealed, 'text'), 'INVALID_TYPE', 'aad');
    expectFailure(() => open(hybrid, secretKey, sealed.buffer), 'INVALID_TYPE', 'sealed');
    expectFailure(() => open(hybrid, sealed, secretKey), 'INVALID_LENGTH', 'secretKey');
    expectFailure(
      () => open(aigisEnc2Sm3, aigis768.keygen().secretKey, sealed),
      'INVALID_SECRET_KEY',
    );
  });
});
