/** Forgeries and bad arguments. */
import { runInNewContext } from 'node:vm';
import { managedNonce } from '@noble/ciphers/utils.js';
import * as entry from 'aigis-kem/ciphers';
import { describe, expect, it } from 'vitest';
import { loadAddon } from '../../ts/shared/addon.ts';
import { hex } from '../support/bytes.ts';
import { expectFailure } from '../support/failure.ts';
import { BACKENDS, sample, VARIANTS } from './support.ts';

const ciphers = { ...entry };
const GIB = 2 ** 30;
// Never written, so it takes no memory.
const HUGE = new Uint8Array(GIB + 17);

function* withEachBitFlipped(bytes = new Uint8Array(0)) {
  for (let bit = 0; bit < 8 * bytes.length; bit++) {
    bytes[bit >> 3] ^= 1 << (bit & 7);
    yield;
    bytes[bit >> 3] ^= 1 << (bit & 7);
  }
}

describe.each(BACKENDS)('on $name', ({ api }) => {
  it.each(VARIANTS)('$cipher with a key of $keyLength refuses every flipped bit', (variant) => {
    const { key, nonce, aad, plaintext } = sample(variant, 37, 19);
    const create = () => api[variant.cipher](key, nonce, aad);
    const sealed = create().encrypt(plaintext);
    for (const bytes of [key, nonce, aad, sealed]) {
      for (const _ of withEachBitFlipped(bytes)) {
        const forbidden = variant.cipher === 'kuznyechikMgm' && nonce[0] >= 0x80;
        expectFailure(
          () => create().decrypt(sealed),
          forbidden ? 'INVALID_NONCE' : 'DECRYPTION_FAILED',
        );
      }
    }
    expectFailure(() => create().decrypt(sealed.subarray(0, -1)), 'DECRYPTION_FAILED');
    expectFailure(
      () => create().decrypt(Buffer.concat([sealed, Buffer.of(0)])),
      'DECRYPTION_FAILED',
    );
    expect(hex(create().decrypt(sealed))).toBe(hex(plaintext));
  });
});

describe.each(VARIANTS)('$cipher with a key of $keyLength', (variant) => {
  const cipher = ciphers[variant.cipher];
  const { key, nonce, aad, plaintext } = sample(variant, 100);
  const sealed = cipher(key, nonce, aad).encrypt(plaintext);

  it('names the sizes that it takes', () => {
    for (const size of [0, 15, 24, 31, 33, 64]) {
      const call = () => cipher(new Uint8Array(size), nonce);
      expectFailure(
        call,
        'INVALID_LENGTH',
        new RegExp(`^key must be .*${key.length}.* bytes.* not ${size}`),
      );
    }
    for (const size of [0, 8, nonce.length - 1, nonce.length + 1]) {
      const call = () => cipher(key, new Uint8Array(size));
      expectFailure(call, 'INVALID_LENGTH', `nonce must be ${nonce.length} bytes`);
    }
    expectFailure(() => cipher(key, nonce).decrypt(new Uint8Array(15)), 'INVALID_LENGTH', 'tag');
    expect([cipher.nonceLength, cipher.tagLength]).toEqual([nonce.length, 16]);
  });

  it.each([['text'], [null], [[1, 2]], [new ArrayBuffer(32)], [new Uint16Array(32)]])(
    'refuses %o',
    (value) => {
      expectFailure(() => cipher(value, nonce), 'INVALID_TYPE', /^key/);
      expectFailure(() => cipher(key, value), 'INVALID_TYPE', /^nonce/);
      expectFailure(() => cipher(key, nonce, value), 'INVALID_TYPE', /^aad/);
      expectFailure(() => cipher(key, nonce).encrypt(value), 'INVALID_TYPE', /^plaintext/);
      expectFailure(() => cipher(key, nonce).decrypt(value), 'INVALID_TYPE', /^ciphertext/);
    },
  );

  it('refuses over 1 GiB or an output array, and then still encrypts, once', () => {
    const { encrypt, decrypt } = cipher(key, nonce, aad);
    expectFailure(() => cipher(key, nonce, HUGE.subarray(0, GIB + 1)), 'INVALID_LENGTH', '1 GiB');
    expectFailure(() => encrypt(HUGE.subarray(0, GIB + 1)), 'INVALID_LENGTH', '1 GiB');
    expectFailure(() => decrypt(HUGE), 'INVALID_LENGTH', '1 GiB');
    expectFailure(() => encrypt(plaintext, new Uint8Array(116)), 'INVALID_ARGUMENT', 'output');
    expect([plaintext].map(encrypt)).toEqual([sealed]);
    expectFailure(() => encrypt(plaintext), 'NONCE_REUSED');
    expect([sealed, sealed].map(decrypt).map(hex)).toEqual([plaintext, plaintext].map(hex));
  });

  it('is unusable once cleaned', () => {
    const { encrypt, decrypt, clean } = cipher(key, nonce, aad);
    clean();
    expectFailure(() => encrypt(plaintext), 'KEY_CLEANED');
    expectFailure(() => decrypt(sealed), 'KEY_CLEANED');
  });

  it('neither changes nor keeps its inputs, and returns arrays that own their buffers', () => {
    const copies = [key, nonce, aad].map((bytes) => bytes && Buffer.from(bytes));
    const { encrypt, decrypt } = cipher(...copies);
    for (const copy of copies) copy?.fill(0);
    const [message, received] = [Buffer.from(plaintext), Buffer.from(sealed)];
    const outputs = [encrypt(message), decrypt(received)];
    expect(outputs.map(hex)).toEqual([sealed, plaintext].map(hex));
    expect([received, message].map(hex)).toEqual([sealed, plaintext].map(hex));
    expect(outputs.map((bytes) => bytes.buffer.byteLength)).toEqual([116, 100]);
  });

  it('takes arrays from another realm, and is not misled by a subclass', () => {
    const Liar = class extends Uint8Array {
      length = 1;
      byteOffset = 1;
      subarray = () => new Uint8Array(0);
    };
    for (const Kind of [runInNewContext('Uint8Array'), Liar]) {
      const { encrypt, decrypt } = cipher(
        ...[key, nonce, aad].map((bytes) => bytes && new Kind(bytes)),
      );
      expect(hex(encrypt(new Kind(plaintext)))).toBe(hex(sealed));
      expect(hex(decrypt(new Kind(sealed)))).toBe(hex(plaintext));
    }
  });
});

it('refuses what MGM forbids', () => {
  const { key, nonce } = sample(VARIANTS.at(-1), 0);
  const mgm = ciphers.kuznyechikMgm;
  expectFailure(() => mgm(key, nonce.with(0, 0x80)), 'INVALID_NONCE', 'nonce[0] &= 0x7f');
  expectFailure(() => mgm(key, nonce).encrypt(new Uint8Array(0)), 'INVALID_LENGTH', 'empty');
  expectFailure(() => mgm(key, nonce).decrypt(new Uint8Array(16)), 'INVALID_LENGTH', 'empty');
});

it('refuses the key size of another cipher, and aad for secretbox', () => {
  expectFailure(() => ciphers.sm4gcm(new Uint8Array(32), new Uint8Array(12)), 'INVALID_LENGTH');
  for (const { cipher, nonceLength } of VARIANTS.filter(({ cipher }) => !cipher.includes('gcm'))) {
    expectFailure(
      () => ciphers[cipher](new Uint8Array(16), new Uint8Array(nonceLength)),
      'INVALID_LENGTH',
    );
  }
  const call = () => ciphers.xsalsa20poly1305(new Uint8Array(32), new Uint8Array(24), Buffer.of(1));
  expectFailure(call, 'INVALID_ARGUMENT', 'aad');
});

it("works under noble's managedNonce", () => {
  const { key, plaintext } = sample(VARIANTS[1], 50);
  const box = managedNonce(ciphers.xsalsa20poly1305);
  expect(hex(box(key).decrypt(box(key).encrypt(plaintext)))).toBe(hex(plaintext));
});

it('has the addon check its arguments for itself', () => {
  const { runPortable } = loadAddon().ciphers;
  const bytes = (length) => new Uint8Array(length);
  const good = [0, 0, bytes(72), 32, bytes(1), bytes(20), 4, 16];
  const shared = new Uint8Array(new SharedArrayBuffer(20));
  const bad = [
    [6, 5, 1, -1],
    ['0'],
    [bytes(71), null],
    [16, 33],
    [HUGE, 'aad'],
    [bytes(19), shared],
    [5, -1],
    [17, -1],
  ];
  for (const [index, values] of bad.entries()) {
    for (const value of values)
      expect(() => runPortable(...good.with(index, value))).toThrow(TypeError);
  }
  expect(() => runPortable(...good.with(5, HUGE).with(7, GIB + 1))).toThrow(TypeError);
  expect(() => runPortable()).toThrow(TypeError);
  expect(runPortable(...good)).toBe(true);
});
