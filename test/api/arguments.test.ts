import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { hex } from '../support/bytes.ts';
import { messageOf } from '../support/failure.ts';
import { flipped } from '../support/vectors.ts';
import { describeBackends, exchange } from './support.ts';

/** Every place where bytes come in: the argument's name, a good value, and the call. */
function doors(kem) {
  const { seed, coins, publicKey, secretKey, cipherText } = exchange(kem);
  return [
    ['seed', seed, (x) => kem.keygen(x)],
    ['secretKey', secretKey, (x) => kem.getPublicKey(x)],
    ['publicKey', publicKey, (x) => kem.encapsulate(x, coins)],
    ['coins', coins, (x) => kem.encapsulate(publicKey, x)],
    ['cipherText', cipherText, (x) => kem.decapsulate(x, secretKey)],
    ['secretKey', secretKey, (x) => kem.decapsulate(cipherText, x)],
    ['publicKey', publicKey, (x) => kem.preparePublicKey(x).encapsulate(coins)],
    ['coins', coins, (x) => kem.preparePublicKey(publicKey).encapsulate(x)],
    ['secretKey', secretKey, (x) => kem.prepareSecretKey(x).decapsulate(cipherText)],
    ['cipherText', cipherText, (x) => kem.prepareSecretKey(secretKey).decapsulate(x)],
    ['seeds[1]', seed, (x) => kem.keygenMany([seed, x])],
    ['publicKeys[1]', publicKey, (x) => kem.encapsulateMany([publicKey, x], [coins, coins])],
    ['coins[1]', coins, (x) => kem.encapsulateMany([publicKey, publicKey], [coins, x])],
    ['cipherTexts[1]', cipherText, (x) => kem.decapsulateMany([cipherText, x], secretKey)],
    ['secretKey', secretKey, (x) => kem.decapsulateMany([cipherText], x)],
  ];
}

function secretKeyCalls(kem, secretKey) {
  const cipherText = new Uint8Array(kem.lengths.cipherText);
  return [
    () => kem.getPublicKey(secretKey),
    () => kem.decapsulate(cipherText, secretKey),
    () => kem.prepareSecretKey(secretKey),
    () => kem.decapsulateMany([cipherText], secretKey),
    () => kem.decapsulateMany([], secretKey),
  ];
}

function viewOf(buffer, offset, bytes) {
  const view = new Uint8Array(buffer, offset, bytes.length);
  view.set(bytes);
  return view;
}

/** A subclass whose own members must never be consulted. */
class Hostile extends Uint8Array {}
for (const key of ['length', 'byteLength', 'byteOffset', 'buffer', 'slice', Symbol.iterator]) {
  Object.defineProperty(Hostile.prototype, key, { get: () => expect.fail(`${String(key)} ran`) });
}

describeBackends('arguments', (api) => {
  const kem = api.aigis768;

  it('may be any Uint8Array, and are left unchanged', () => {
    for (const [, good, call] of doors(kem)) {
      const [before, expected] = [hex(good), hex(call(good))];
      const views = Array.from({ length: 31 }, (_, i) =>
        viewOf(new Uint8Array(good.length + 64).fill(0xa5).buffer, i + 1, good),
      );
      for (const form of [
        ...views,
        Buffer.from(good),
        runInNewContext('Uint8Array').from(good),
        viewOf(new SharedArrayBuffer(good.length), 0, good),
        new Hostile(good),
      ]) {
        expect(hex(call(form))).toBe(expected);
        expect(hex(new Uint8Array(form))).toBe(before);
      }
    }
  });

  it('of another type are refused by name, with the way to convert them', () => {
    for (const [name, good, call] of doors(kem)) {
      for (const [wrong, advice] of [
        [hex(good), "Buffer.from(text, 'hex')"],
        [good.buffer, 'new Uint8Array(buffer)'],
        [[...good], 'Uint8Array.from'],
        [new DataView(good.buffer), 'not a DataView'],
        [new Int8Array(good), 'not an Int8Array'],
        [new Uint16Array(good), 'not a Uint16Array'],
        [new Uint8ClampedArray(good), 'not a Uint8ClampedArray'],
        [new Proxy(good, {}), 'must be a Uint8Array'],
        [{ length: good.length, [Symbol.toStringTag]: 'Uint8Array' }, 'must be a Uint8Array'],
        [null, 'not null'],
        [0, 'not a number'],
      ]) {
        const message = messageOf('INVALID_TYPE', () => call(wrong));
        expect(message.startsWith(`${name} must be`), message).toBe(true);
        expect(message).toContain(advice);
        expect(message).not.toContain(hex(good).slice(0, 8));
      }
    }
    expect(messageOf('INVALID_TYPE', () => kem.encapsulate())).toContain('not undefined');
  });

  it('of another length are refused with both sizes, and the next call works', () => {
    for (const [name, good, call] of doors(kem)) {
      const expected = hex(call(good));
      for (const length of [0, good.length - 1, good.length + 1, 1 << 20]) {
        expect(messageOf('INVALID_LENGTH', () => call(new Uint8Array(length)))).toContain(
          `${name} must be ${good.length} bytes for Aigis-enc-2, not ${length}.`,
        );
      }
      const lying = Object.defineProperty(good.slice(1), 'length', { value: good.length });
      messageOf('INVALID_LENGTH', () => call(lying));
      const gone = good.slice();
      structuredClone(gone, { transfer: [gone.buffer] });
      expect(messageOf('INVALID_LENGTH', () => call(gone))).toContain('transferred');
      expect(hex(call(good))).toBe(expected);
    }
  });

  it('of a familiar length are explained', () => {
    const { seed, publicKey, secretKey, cipherText } = exchange(kem);
    for (const [call, hint] of [
      [() => kem.decapsulate(secretKey, cipherText), 'secret key (swapped'],
      [() => kem.decapsulate(cipherText, publicKey), 'public key (swapped'],
      [() => kem.decapsulate(cipherText, seed), 'keygen(seed)'],
      [() => kem.encapsulate(api.aigisEnc4.keygen().publicKey), 'public key of Aigis-enc-4'],
      [() => kem.encapsulate(new Uint8Array(1184)), 'public key of ML-KEM-768'],
      [() => kem.encapsulate(new Uint8Array(928)), 'public key of Aigis768-X25519'],
    ]) {
      expect(messageOf('INVALID_LENGTH', call)).toContain(hint);
    }
  });

  it('refuse a damaged secret key wherever it comes in', () => {
    for (const each of api.kems) {
      const { secretKey } = exchange(each);
      const publicKeyAt = secretKey.length - 64 - each.lengths.publicKey;
      const places = [
        0,
        publicKeyAt - 1,
        publicKeyAt,
        secretKey.length - 64,
        secretKey.length - 33,
      ];
      for (const damaged of [
        ...places.map((index) => flipped(secretKey, index)),
        secretKey.slice().fill(0xff, 0, 2),
        new Uint8Array(secretKey.length),
      ]) {
        for (const call of secretKeyCalls(each, damaged)) {
          expect(messageOf('INVALID_SECRET_KEY', call)).toContain('damaged');
        }
      }
    }
  });

  it('name the KEM that a misplaced secret key belongs to', () => {
    const alike = ['Aigis-enc-3', 'AKCN-MLWE-768']; // No check can tell these two apart.
    const pairs = api.kems
      .flatMap((owner) => api.kems.map((user) => [owner, user]))
      .filter(([a, b]) => a !== b && a.lengths.secretKey === b.lengths.secretKey)
      .filter((pair) => !pair.every(({ name }) => alike.includes(name)));
    expect(pairs).toHaveLength(14);
    for (const [owner, user] of pairs) {
      const names = alike.includes(owner.name) ? alike.join(' or ') : owner.name;
      for (const call of secretKeyCalls(user, exchange(owner).secretKey)) {
        expect(messageOf('INVALID_SECRET_KEY', call)).toContain(`is a key of ${names}.`);
      }
    }
  });

  it('give results that are plain, own their buffers and can be transferred', () => {
    const arraysIn = (x) => (ArrayBuffer.isView(x) ? [x] : Object.values(x).flatMap(arraysIn));
    for (const [, good, call] of doors(kem)) {
      const result = call(Buffer.from(good));
      const expected = hex(result);
      exchange(kem, 'another');
      expect(hex(result)).toBe(expected);
      for (const array of arraysIn(result)) {
        expect(array.constructor).toBe(Uint8Array);
        expect([array.byteOffset, array.buffer.byteLength]).toEqual([0, array.length]);
        structuredClone(array, { transfer: [array.buffer] });
      }
      expect(hex(call(good))).toBe(expected);
    }
  });
});
