import { runInNewContext } from 'node:vm';
import { concatBytes } from '@noble/hashes/utils.js';
import { aigis768, kems } from 'aigis-kem';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { HYBRID_TABLE, hybridRow, POINT_BYTES } from '../../ts/hybrid/table.ts';
import { describeBackends } from '../api/support.ts';
import { messageOf } from '../support/failure.ts';
import { flipped } from '../support/vectors.ts';
import { bigEndian, modelOf, SM2_ORDER } from './model.ts';
import { POINTS } from './points.ts';
import { expectedExchanges, runExchanges } from './vectors.ts';

const bytes = (length: number) => fc.uint8Array({ minLength: length, maxLength: length });
const filled = (length: number, value: number) => new Uint8Array(length).fill(value);
const endingIn = (whole: Uint8Array, end: Uint8Array) =>
  concatBytes(whole.subarray(0, -end.length), end);

/** Each backend's copy of the package has its own class of errors. */
const expectFailure = (call, code, text = '') => expect(messageOf(code, call)).toContain(text);

describeBackends('the hybrids', ({ hybrids }) => {
  it('are those of the table', () => {
    const names = (list) => list.map(({ name }) => name).sort();
    expect(names(hybrids)).toEqual(names(HYBRID_TABLE));
  });

  it("name both when one is given another's public key or ciphertext", () => {
    for (const kem of hybrids) {
      for (const other of hybrids.filter((other) => other !== kem)) {
        const { publicKey, secretKey } = other.keygen();
        const { cipherText } = other.encapsulate(publicKey);
        for (const call of [
          () => kem.encapsulate(publicKey),
          () => kem.decapsulate(cipherText, secretKey),
        ]) {
          expect(messageOf('INVALID_LENGTH', call)).toMatch(RegExp(`${kem.name}.*${other.name}`));
        }
      }
    }
  });

  describe.each(hybrids)('$name', testHybrid);

  describe("SM2's scalar in the coins", () => {
    const kem = hybrids.find(({ name }) => name === 'Aigis768-SM2');
    const { publicKey } = kem.keygen(filled(32, 1));
    const coinsWith = (scalar) => endingIn(filled(64, 2), bigEndian(scalar));

    it('counts modulo n', () => {
      for (const scalar of [1n, 2n, SM2_ORDER - 1n, SM2_ORDER + 1n, 2n ** 256n - 1n]) {
        const expected = modelOf(hybridRow(kem.name)).encapsulate(publicKey, coinsWith(scalar));
        const { cipherText, sharedSecret } = kem.encapsulate(publicKey, coinsWith(scalar));
        expect([cipherText, sharedSecret].map((part) => Buffer.from(part))).toEqual(
          Object.values(expected),
        );
      }
    });

    it.each([0n, SM2_ORDER])('is refused as %s, on every route', (scalar) => {
      const coins = coinsWith(scalar);
      expectFailure(() => kem.encapsulate(publicKey, coins), 'INVALID_ARGUMENT', 'coins');
      expectFailure(() => kem.preparePublicKey(publicKey).encapsulate(coins), 'INVALID_ARGUMENT');
      const batch = Array(20).fill(coinsWith(1n)).with(18, coins);
      expectFailure(
        () => kem.encapsulateMany(Array(20).fill(publicKey), batch),
        'INVALID_ARGUMENT',
        'coins[18]',
      );
    });
  });
});

function testHybrid(kem) {
  const row = hybridRow(kem.name);
  const { good, bad, cause } = POINTS[row.curve];
  const { publicKey, secretKey } = kem.keygen(filled(32, 1));
  const { cipherText, sharedSecret } = kem.encapsulate(publicKey, filled(64, 2));

  it('matches the vectors, singly, prepared and in batches', () => {
    expect(expectedExchanges(kem.name).length).toBeGreaterThan(0);
    expect(runExchanges(kem)).toEqual(expectedExchanges(kem.name));
  });

  it('is a frozen Kem with the same members as the others, and not among them', () => {
    expect(Object.keys(kem).sort()).toEqual(Object.keys(aigis768).sort());
    expect([kem, kem.lengths].map(Object.isFrozen)).toEqual([true, true]);
    expect(kems.map(({ name }) => name)).not.toContain(kem.name);
    expect(kem.getPublicKey(secretKey)).toEqual(publicKey);
  });

  it('decapsulates any bytes as the format says, hashing the point as it was sent', () => {
    const model = modelOf(row);
    const property = fc.property(
      bytes(cipherText.length),
      good,
      bytes(32),
      (noise, point, seed) => {
        const sent = endingIn(noise, point);
        expect(Buffer.from(kem.decapsulate(sent, seed))).toEqual(model.decapsulate(sent, seed));
      },
    );
    fc.assert(property, { seed: 25519, numRuns: 40 });
  });

  it('gives another secret when either half of the key or the ciphertext changes', () => {
    const pointBytes = POINT_BYTES[row.curve];
    const otherPoint = kem.keygen().publicKey.subarray(-pointBytes);
    const ends = [0, cipherText.length - pointBytes - 1];
    for (const sent of [
      ...ends.map((at) => flipped(cipherText, at, 0x80)),
      endingIn(cipherText, otherPoint),
    ]) {
      expect(kem.decapsulate(sent, secretKey)).not.toEqual(sharedSecret);
    }
    // X25519 ignores a point's top bit, and the hash must not.
    const sameCurvePoint = flipped(publicKey, publicKey.length - 1, 0x80);
    const key = row.curve === 'X25519' ? sameCurvePoint : endingIn(publicKey, otherPoint);
    expect(kem.encapsulate(key, filled(64, 2)).sharedSecret).not.toEqual(sharedSecret);
  });

  it('refuses every bad point, on every route', () => {
    const prepared = kem.prepareSecretKey(secretKey);
    for (const point of bad) {
      const [key, sent] = [endingIn(publicKey, point), endingIn(cipherText, point)];
      expectFailure(() => kem.encapsulate(key), 'INVALID_PUBLIC_KEY', cause);
      expectFailure(() => kem.preparePublicKey(key), 'INVALID_PUBLIC_KEY');
      expectFailure(() => kem.encapsulateMany([publicKey, key]), 'INVALID_PUBLIC_KEY', '[1]');
      expectFailure(() => kem.decapsulate(sent, secretKey), 'INVALID_CIPHERTEXT', cause);
      expectFailure(() => prepared.decapsulate(sent), 'INVALID_CIPHERTEXT');
      expectFailure(
        () => kem.decapsulateMany([cipherText, sent], secretKey),
        'INVALID_CIPHERTEXT',
        '[1]',
      );
    }
    expect(prepared.decapsulate(cipherText)).toEqual(sharedSecret);
  });

  it('names the first bad point of a long batch, counting from its start', () => {
    const batch = (item) =>
      Array(40).fill(item).with(35, endingIn(item, bad[0])).with(38, endingIn(item, bad[1]));
    expectFailure(
      () => kem.encapsulateMany(batch(publicKey)),
      'INVALID_PUBLIC_KEY',
      'publicKeys[35]',
    );
    expectFailure(
      () => kem.decapsulateMany(batch(cipherText), secretKey),
      'INVALID_CIPHERTEXT',
      'cipherTexts[35]',
    );
  });

  it('gives no public key for a wiped secret key, and still opens what was sent to it', () => {
    const wiped = filled(32, 0);
    expectFailure(() => kem.getPublicKey(wiped), 'INVALID_SECRET_KEY', 'wiped');
    expectFailure(() => kem.prepareSecretKey(wiped), 'INVALID_SECRET_KEY', 'wiped');
    const sent = kem.encapsulate(modelOf(row).publicKey(wiped));
    expect(kem.decapsulate(sent.cipherText, wiped)).toEqual(sent.sharedSecret);
    expect(kem.decapsulateMany([sent.cipherText], wiped)).toEqual([sent.sharedSecret]);
    for (const at of [0, 31]) expect(() => kem.getPublicKey(wiped.with(at, 1))).not.toThrow();
  });

  it('draws fresh randomness for both halves', () => {
    const pairs = kem.keygenMany(2);
    const sent = kem.encapsulateMany([publicKey, publicKey]);
    for (const [a, b] of [
      pairs.map((pair) => pair.publicKey),
      sent.map((item) => item.cipherText),
    ]) {
      expect(a.slice(0, 32)).not.toEqual(b.slice(0, 32));
      expect(a.slice(-32)).not.toEqual(b.slice(-32));
    }
    expect(
      kem.decapsulateMany(
        sent.map((item) => item.cipherText),
        secretKey,
      ),
    ).toEqual(sent.map((item) => item.sharedSecret));
  });

  it('pairs each key of a batch with its own coins', () => {
    const seeds = [3, 4, 5].map((value) => filled(32, value));
    const coins = [6, 7, 8].map((value) => filled(64, value));
    const pairs = kem.keygenMany(seeds);
    expect(pairs).toEqual(seeds.map((seed) => kem.keygen(seed)));
    expect(
      kem.encapsulateMany(
        pairs.map((pair) => pair.publicKey),
        coins,
      ),
    ).toEqual(pairs.map((pair, i) => kem.encapsulate(pair.publicKey, coins[i])));
    expect([
      kem.keygenMany(0),
      kem.encapsulateMany([]),
      kem.decapsulateMany([], secretKey),
    ]).toEqual([[], [], []]);
  });

  it('names what is wrong with an argument', () => {
    const plain = aigis768.keygen();
    expectFailure(() => kem.encapsulate(plain.publicKey), 'INVALID_LENGTH', 'Aigis-enc-2');
    expectFailure(() => kem.decapsulate(secretKey, cipherText), 'INVALID_LENGTH', 'swapped');
    expectFailure(() => kem.decapsulate(cipherText), 'INVALID_TYPE', 'secretKey');
    expectFailure(() => kem.getPublicKey(), 'INVALID_TYPE', 'secretKey');
    expectFailure(() => kem.prepareSecretKey(), 'INVALID_TYPE', 'secretKey');
    expectFailure(() => kem.keygen(null), 'INVALID_TYPE', 'seed');
    expectFailure(() => kem.keygen(filled(64, 0)), 'INVALID_LENGTH', 'seed');
    expectFailure(() => kem.encapsulate(publicKey, filled(32, 0)), 'INVALID_LENGTH', 'coins');
    expectFailure(() => kem.keygenMany(100_001), 'INVALID_LENGTH', '100000');
    expectFailure(() => kem.keygenMany([secretKey, undefined]), 'INVALID_TYPE', 'seeds[1]');
    expectFailure(() => kem.encapsulateMany([publicKey], []), 'INVALID_LENGTH', 'coins');
    expectFailure(() => kem.decapsulateMany([], publicKey), 'INVALID_LENGTH', 'secretKey');
  });

  it('takes any Uint8Array, and leaves it unchanged', () => {
    const forms = [
      (value) => Buffer.from(value),
      (value) => concatBytes(filled(3, 9), value).subarray(3),
      (value) => runInNewContext('Uint8Array.from(value)', { value }),
    ];
    for (const form of forms) {
      const inputs = [secretKey, publicKey, filled(64, 2), cipherText];
      const [seed, key, coins, sent] = inputs.map(form);
      expect(kem.keygen(seed)).toEqual({ publicKey, secretKey });
      expect(kem.encapsulate(key, coins)).toEqual({ cipherText, sharedSecret });
      expect(kem.decapsulate(sent, seed)).toEqual(sharedSecret);
      expect([seed, key, coins, sent].map((value) => Uint8Array.from(value))).toEqual(inputs);
    }
  });

  it('returns plain arrays that own their buffers', () => {
    const prepared = [kem.preparePublicKey(publicKey), kem.prepareSecretKey(secretKey)];
    const results = [
      publicKey,
      secretKey,
      cipherText,
      sharedSecret,
      kem.decapsulate(cipherText, secretKey),
    ];
    for (const result of [...results, ...prepared.map((key) => key.publicKey)]) {
      expect(result.constructor).toBe(Uint8Array);
      expect(result.buffer.byteLength).toBe(result.length);
    }
  });

  it('keeps prepared keys apart from the arrays that the caller holds', () => {
    const [key, seed] = [publicKey.slice(), secretKey.slice()];
    const [sender, holder] = [kem.preparePublicKey(key), kem.prepareSecretKey(seed)];
    for (const array of [key, seed, sender.publicKey, holder.publicKey]) array.fill(0);
    expect(sender.encapsulate(filled(64, 2))).toEqual({ cipherText, sharedSecret });
    expect(holder.decapsulate(cipherText)).toEqual(sharedSecret);
    holder.clean();
    holder.clean();
    expectFailure(() => holder.decapsulate(cipherText), 'KEY_CLEANED');
  });
}
