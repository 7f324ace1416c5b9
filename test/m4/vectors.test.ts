import { createHash } from 'node:crypto';
import { beforeAll, describe, expect, it } from 'vitest';
import { range } from '../../scripts/generate/ring.ts';
import { buildLibrary, keep, OPERATIONS } from '../../scripts/m4/build.ts';
import { Exchange } from '../../scripts/m4/calls.ts';
import { buildFolder } from '../../scripts/paths.ts';
import { KEM_TABLE } from '../../ts/table.ts';
import { describeWith } from '../support/suite.ts';
import { flipped, KEM_VECTORS } from '../support/vectors.ts';
import { type Image, qemuImage } from './qemu.ts';

const bytes = (text: string) => Buffer.from(text, 'hex');
const hex = (data: Uint8Array) => Buffer.from(data).toString('hex');
const sha256 = (...parts: Uint8Array[]) =>
  createHash('sha256').update(Buffer.concat(parts)).digest('hex');

describeWith(['arm-gcc', 'qemu-arm'], 'the Cortex-M4 library on QEMU', () => {
  let qemu: Image;
  beforeAll(() => {
    const folder = buildFolder('test-m4', 'vectors');
    qemu = qemuImage(folder, buildLibrary(folder), ...keep(...OPERATIONS));
  });

  describe.each(KEM_TABLE)('$name', (kem) => {
    const vectors = KEM_VECTORS[kem.name];

    function exchanges(inputs: { seed: Uint8Array; coins: Uint8Array }[]) {
      const all = inputs.map(() => new Exchange(kem));
      qemu.run(all.map((x, i) => x.keygen(inputs[i].seed)));
      qemu.run(all.map((x, i) => x.encapsulate(inputs[i].coins)));
      return all;
    }

    it('gives the keys, ciphertexts and secrets of the vectors', () => {
      const all = exchanges(
        vectors.keys.map((v) => ({ seed: bytes(v.seed), coins: bytes(v.coins) })),
      );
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
      const outputLength = 96 + vectors.lengths.cipherText;
      const random = range(100).map((i) =>
        createHash('shake128', { outputLength }).update(`kat/${kem.name}/${i}`).digest(),
      );
      const all = exchanges(
        random.map((r) => ({ seed: r.subarray(0, 64), coins: r.subarray(64, 96) })),
      );
      qemu.run(all.map((x, i) => x.decapsulate(random[i].subarray(96))));
      const parts = all.flatMap((x) => [
        x.publicKey,
        x.secretKey,
        x.cipherText,
        x.sent,
        x.received,
      ]);
      expect(sha256(...parts)).toBe(vectors.accumulated[100]);
    });
  });
});
