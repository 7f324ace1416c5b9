import { beforeAll, describe, expect, it } from 'vitest';
import { gamma, mod, power, Q, range, reverseBits } from '../../scripts/generate/ring.ts';
import { keep } from '../../scripts/m4/build.ts';
import { type Call, Exchange } from '../../scripts/m4/calls.ts';
import { buildFolder } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { KEM_TABLE, sizesOf } from '../../ts/kem/table.ts';
import { hex, sha256 } from '../support/bytes.ts';
import { flipped, KEM_VECTORS } from '../support/vectors.ts';
import { builtLibrary } from './built.ts';
import { type Image, qemuImage } from './qemu.ts';
import { CODES, fromHex, KEM_API, OPERATIONS, pack, random, unpack } from './support.ts';

const { UNKNOWN_KEM, INVALID_SECRET_KEY } = CODES;

/** The same key modulo q, with one coefficient out of range. */
function plusQ(secretKey: Uint8Array) {
  const values = unpack(secretKey.subarray(0, 416), 13);
  values[values.findIndex((value) => value + Q < 2 ** 13)] += Q;
  return Buffer.concat([pack(values, 13), secretKey.subarray(416)]);
}

/** Slot `slot` of NTT(X^degree), from the transform's definition. */
function monomialAt(slot: number, degree: number, layers: number) {
  if (layers === 8) return power(power(62, 2 * reverseBits(slot, 8) + 1), degree);
  return slot % 2 === degree % 2 ? power(gamma(slot >> 1), degree >> 1) : 0;
}

describeWith(['arm-gcc', 'qemu-arm'], 'the Cortex-M4 library on QEMU', () => {
  let qemu: Image;
  beforeAll(() => {
    const folder = buildFolder('test-m4', 'vectors');
    qemu = qemuImage(folder, builtLibrary(), ...keep(...KEM_API, 'strcpy'));
  });

  describe.each(KEM_TABLE)('$name', (kem) => {
    const vectors = KEM_VECTORS[kem.name];
    const keyInputs = vectors.keys.map((v) => ({ seed: fromHex(v.seed), coins: fromHex(v.coins) }));

    function exchanges(inputs: { seed: Uint8Array; coins: Uint8Array }[]) {
      const all = inputs.map(() => new Exchange(kem));
      qemu.run(all.map((x, i) => x.keygen(inputs[i].seed)));
      qemu.run(all.map((x, i) => x.encapsulate(inputs[i].coins)));
      return all;
    }

    it('gives the keys, ciphertexts and secrets of the vectors', () => {
      const all = exchanges(keyInputs);
      const rejected = all.map(() => new Uint8Array(32));
      const statuses = qemu.run(
        all.flatMap((x, i) => [
          x.decapsulate(),
          x.decapsulate(flipped(x.cipherText, x.cipherText.length - 1, 0x80), rejected[i]),
        ]),
      );
      expect(new Set(statuses)).toEqual(new Set([0]));
      for (const [i, x] of all.entries()) {
        expect(x.received).toEqual(x.sent);
        expect(vectors.keys[i]).toMatchObject({
          publicKeySha256: sha256(x.publicKey),
          secretKeySha256: sha256(x.secretKey),
          cipherTextSha256: sha256(x.cipherText),
          sharedSecret: hex(x.sent),
          rejectedSecret: hex(rejected[i]),
        });
      }
    });

    it('gives the 100-round digest', () => {
      const length = 96 + vectors.lengths.cipherText;
      const rs = range(100).map((i) => random(`kat/${kem.name}/${i}`, length));
      const all = exchanges(
        rs.map((r) => ({ seed: r.subarray(0, 64), coins: r.subarray(64, 96) })),
      );
      qemu.run(all.map((x, i) => x.decapsulate(rs[i].subarray(96))));
      const parts = all.flatMap((x) => [
        x.publicKey,
        x.secretKey,
        x.cipherText,
        x.sent,
        x.received,
      ]);
      expect(sha256(...parts)).toBe(vectors.accumulated[100]);
    });

    it('encapsulates to patterned keys, and to keys made to overflow the NTT', () => {
      const digits = 2 * (vectors.lengths.publicKey - 32);
      const chosen = [
        ...vectors.publicKeys.map((v) => ({
          ...v,
          publicKey: ''.padEnd(digits, v.pattern) + v.rho,
        })),
        ...vectors.peakKeys,
      ];
      const all = chosen.map(() => new Exchange(kem));
      for (const [i, x] of all.entries()) x.publicKey.set(fromHex(chosen[i].publicKey));
      qemu.run(all.map((x, i) => x.encapsulate(fromHex(chosen[i].coins))));
      expect(chosen).toMatchObject(
        all.map((x) => ({ cipherTextSha256: sha256(x.cipherText), sharedSecret: hex(x.sent) })),
      );
    });

    it('rejects a change to any byte of a ciphertext', () => {
      const [x] = exchanges(keyInputs.slice(0, 1));
      const secrets = Array.from(x.cipherText, () => new Uint8Array(32));
      qemu.run(secrets.map((secret, i) => x.decapsulate(flipped(x.cipherText, i), secret)));
      expect(sha256(...secrets)).toBe(vectors.flippedSha256);
    });

    it('refuses a damaged secret key, and then gives zeros', () => {
      const [x] = exchanges(keyInputs.slice(0, 1));
      const keyStart = 416 * kem.k;
      const places = [0, keyStart - 2, keyStart, x.secretKey.length - 65, x.secretKey.length - 33];
      const damaged = [...places.map((i) => flipped(x.secretKey, i)), plusQ(x.secretKey)];
      const secrets = damaged.map(() => new Uint8Array(32).fill(1));
      const statuses = qemu.run([
        ['aigis_check_secret_key', x.id, x.secretKey],
        ...damaged.flatMap((key, i): Call[] => [
          ['aigis_check_secret_key', x.id, key],
          ['aigis_decapsulate', x.id, secrets[i], x.cipherText, key],
        ]),
      ]);
      expect(statuses).toEqual([0, ...Array(2 * damaged.length).fill(INVALID_SECRET_KEY)]);
      expect(hex(Buffer.concat(secrets))).toMatch(/^0+$/);
    });

    it('takes a secret coefficient of ±η, and refuses one of ±(η + 1)', () => {
      const [x] = exchanges(keyInputs.slice(0, 1));
      const cases = range(kem.k).flatMap((polynomial) =>
        [0, 77, 130, 255].flatMap((degree) => {
          const slots = range(256).map((slot) => monomialAt(slot, degree, kem.nttLayers));
          return [kem.etaS, -kem.etaS, kem.etaS + 1, -kem.etaS - 1].map((coefficient) => {
            const key = x.secretKey.slice().fill(0, 0, 416 * kem.k);
            const scaled = slots.map((value) => mod(value * coefficient));
            key.set(pack(scaled, 13), 416 * polynomial);
            return { key, status: Math.abs(coefficient) > kem.etaS ? INVALID_SECRET_KEY : 0 };
          });
        }),
      );
      const statuses = qemu.run(
        cases.flatMap(({ key }): Call[] => [
          ['aigis_check_secret_key', x.id, key],
          ['aigis_decapsulate', x.id, x.received, x.cipherText, key],
        ]),
      );
      expect(statuses).toEqual(cases.flatMap(({ status }) => [status, status]));
    });
  });

  it('knows the names and sizes of the KEMs, and of no other', () => {
    const ids = [...KEM_TABLE.keys(), KEM_TABLE.length, -1];
    const parts = ['public_key', 'secret_key', 'cipher_text'];
    const sizes = qemu.run(ids.flatMap((id) => parts.map((p): Call => [`aigis_${p}_bytes`, id])));
    const expected = KEM_TABLE.map(sizesOf).flatMap((s) => [
      s.publicKey,
      s.secretKey,
      s.cipherText,
    ]);
    expect(sizes).toEqual([...expected, ...Array(6).fill(0)]);

    const pointers = qemu.run(ids.map((id) => ['aigis_name', id]));
    const names = KEM_TABLE.map(({ name }) => Buffer.alloc(name.length + 1, '?'));
    qemu.run(names.map((name, id) => ['strcpy', name, pointers[id]]));
    expect(names.map(String)).toEqual(KEM_TABLE.map(({ name }) => `${name}\0`));
    expect(pointers.slice(-2)).toEqual([0, 0]);
  });

  it('refuses an unknown KEM without touching a buffer', () => {
    const buffer = new Uint8Array(0);
    const calls = OPERATIONS.flatMap((name) =>
      [KEM_TABLE.length, -1].map((id): Call => [name, id, buffer, buffer, buffer, buffer]),
    );
    expect(qemu.run(calls)).toEqual(calls.map(() => UNKNOWN_KEM));
  });
});
