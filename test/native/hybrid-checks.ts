/** The C of the hybrids and the digests, against the vectors and against node:crypto. */
import { hkdfSync } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { HYBRID_TABLE, hybridInfo } from '../../ts/hybrid/table.ts';
import { hash, modelOf } from '../hybrid/model.ts';
import { vectorsOf } from '../hybrid/vectors.ts';
import { bytesOf } from '../support/bytes.ts';
import type { Check } from './programs.ts';

/** What the check `hybrid_batch` must write. */
function expectedBatch(model, seeds, coins) {
  const keys = seeds.map(model.publicKey);
  const sent = keys.map((key, i) => model.encapsulate(key, coins[i]));
  const received = sent.map(({ cipherText }) => model.decapsulate(cipherText, seeds[0]));
  return Buffer.concat([
    ...keys,
    ...sent.map(({ cipherText }) => cipherText),
    ...sent.map(({ sharedSecret }) => sharedSecret),
    ...received,
    ...received,
  ]);
}

export function testHybrids(check: Check) {
  describe.each(HYBRID_TABLE)('$name', (row) => {
    const model = modelOf(row);
    const run = (name, ...parts) => check(name, Buffer.concat([Buffer.of(row.id), ...parts]));
    const batch = (seeds, coins) =>
      run('hybrid_batch', Buffer.of(seeds.length), ...seeds, ...coins);

    it('gives its vectors', () => {
      const { publicKey, cipherText } = hybridInfo(row).lengths;
      expect(vectorsOf(row.name).length).toBeGreaterThan(0);
      for (const { seed, coins, ...expected } of vectorsOf(row.name)) {
        const output = batch([Buffer.from(seed, 'hex')], [Buffer.from(coins, 'hex')]);
        const sha256 = (from, to) => hash('sha256', [output.subarray(from, to)]).toString('hex');
        expect(sha256(0, publicKey)).toBe(expected.publicKeySha256);
        expect(sha256(publicKey, publicKey + cipherText)).toBe(expected.cipherTextSha256);
        expect(output.toString('hex', publicKey + cipherText)).toBe(
          expected.sharedSecret.repeat(3),
        );
      }
    });

    it.each([1, 2, 5, 16])('does a batch of %i', (count) => {
      const items = (name, length) =>
        Array.from({ length: count }, (_, i) => bytesOf(`${name} ${i} of ${count}`, length));
      const [seeds, coins] = [items('seed', 32), items('coins', 64)];
      expect(batch(seeds, coins).equals(expectedBatch(model, seeds, coins))).toBe(true);
    });

    it.each([
      'hybrid_routes_agree',
      'hybrid_names_the_first_bad_point',
      'hybrid_refuses_bad_arguments',
    ])('%s', (name) => expect(() => run(name)).not.toThrow());

    it.each([0, 47, 136, 1024])('gives its PRF of %i bytes', (length) => {
      const input = bytesOf('input', 1024).subarray(0, length);
      expect(run('hybrid_kdf', input)).toEqual(model.prf([input], 32));
    });
  });

  it.each([
    ['sha256', 0],
    ['sm3', 1],
  ])("%s of 0 to 200 bytes, and Noise's HKDF on it", (name, id) => {
    const data = bytesOf('input', 200);
    const prefixes = Array.from({ length: 201 }, (_, n) => data.subarray(0, n));
    const derived = prefixes.slice(32).map((prefix) => {
      const [salt, input] = [prefix.subarray(0, 32), prefix.subarray(32)];
      const outputs = hkdfSync(name, input, salt, '', prefix.length % 2 ? 96 : 64);
      return Buffer.concat([Buffer.from(outputs)], 96);
    });
    const expected = Buffer.concat([...prefixes.map((prefix) => hash(name, [prefix])), ...derived]);
    expect(check('digest_every_prefix', Buffer.of(id, ...data)).equals(expected)).toBe(true);
  });
}
