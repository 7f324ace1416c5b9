import { createHash } from 'node:crypto';
import { beforeAll, describe, expect, it } from 'vitest';
import { keep } from '../../scripts/m4/build.ts';
import { HybridExchange } from '../../scripts/m4/calls.ts';
import { buildFolder } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { EDGES } from '../curve/edges.ts';
import { hex, sha256 } from '../support/bytes.ts';
import vectors from '../vectors/hybrid.json' with { type: 'json' };
import suites from '../vectors/suites.json' with { type: 'json' };
import { builtLibrary } from './built.ts';
import { type Image, qemuImage } from './qemu.ts';
import { CODES, fromHex, HYBRID_OPERATIONS, random } from './support.ts';

describeWith(['arm-gcc', 'qemu-arm'], "the Cortex-M4's hybrids on QEMU", () => {
  let qemu: Image;
  beforeAll(() => {
    const folder = buildFolder('test-m4', 'hybrid');
    qemu = qemuImage(folder, builtLibrary(), ...keep(...HYBRID_OPERATIONS, 'aigis_encapsulate'));
  });

  describe.each([
    ['Aigis768-X25519', vectors.hybrid],
    ['Aigis1024-X25519', suites.hybrid.filter(({ kem }) => kem === 'Aigis1024-X25519')],
  ])('%s', (name, cases) => {
    it('gives the keys, ciphertexts and secrets of the vectors', () => {
      const all = cases.map(() => new HybridExchange(name));
      const statuses = [
        ...qemu.run(all.map((x, i) => x.keygen(fromHex(cases[i].seed)))),
        ...qemu.run(all.map((x, i) => x.encapsulate(fromHex(cases[i].coins)))),
        ...qemu.run(all.map((x) => x.decapsulate())),
      ];
      expect(new Set(statuses)).toEqual(new Set([0]));
      for (const [i, x] of all.entries()) {
        expect(x.received).toEqual(x.sent);
        expect(cases[i]).toMatchObject({
          seed: hex(x.secretKey),
          publicKeySha256: sha256(x.publicKey),
          cipherTextSha256: sha256(x.cipherText),
          sharedSecret: hex(x.sent),
        });
      }
    });

    it.each([0, 0xff])('refuses a seed and coins whose bytes are all %i', (byte) => {
      const x = new HybridExchange(name);
      qemu.run([x.keygen(random('seed', 32))]);
      const publicKey = hex(x.publicKey);
      x.sent.fill(1);
      for (const call of [
        x.keygen(Buffer.alloc(32, byte)),
        x.encapsulate(Buffer.alloc(64, byte)),
      ]) {
        expect(qemu.run([call])).toEqual([CODES.NO_RANDOMNESS]);
      }
      expect(hex(x.publicKey)).toBe(publicKey);
      expect(hex(x.cipherText) + hex(x.sent)).toMatch(/^0+$/);
    });
  });

  it("gives X25519's secrets at its edges, and refuses each point that would give zero", () => {
    const keys = new HybridExchange();
    const [coins, latticeSecret] = [random('coins', 32), new Uint8Array(32)];
    qemu.run([keys.keygen(random('seed', 32))]);
    qemu.run([['aigis_encapsulate', 1, keys.cipherText, latticeSecret, keys.publicKey, coins]]);

    const cases = Object.values(EDGES)
      .flat()
      .map(({ scalar, point, result }) => {
        const shared = fromHex(result);
        const x = new HybridExchange();
        x.publicKey.set(Buffer.concat([keys.publicKey.subarray(0, -32), point]));
        for (const secret of [x.sent, x.received]) secret.fill(1);
        return { x, scalar, point, shared, zero: shared.every((byte) => byte === 0) };
      });
    const statuses = qemu.run(
      cases.map(({ x, scalar }) => x.encapsulate(Buffer.concat([coins, scalar]))),
    );
    expect(statuses).toEqual(cases.map(({ zero }) => (zero ? CODES.INVALID_PUBLIC_KEY : 0)));
    for (const { x, point, shared, zero } of cases) {
      const parts = [
        latticeSecret,
        shared,
        x.cipherText.subarray(-32),
        point,
        Buffer.from('aigis768-x25519'),
      ];
      const expected = createHash('sha3-256').update(Buffer.concat(parts)).digest('hex');
      expect(hex(x.sent)).toBe(zero ? '00'.repeat(32) : expected);
    }

    const refused = cases.filter(({ zero }) => zero);
    expect(refused).toHaveLength(EDGES['points of low order'].length);
    const calls = refused.map(({ x, point }) =>
      keys.decapsulate(Buffer.concat([keys.cipherText.subarray(0, -32), point]), x.received),
    );
    expect(qemu.run(calls)).toEqual(refused.map(() => CODES.INVALID_CIPHER_TEXT));
    expect(hex(Buffer.concat(refused.map(({ x }) => x.received)))).toMatch(/^0+$/);
  });
});
