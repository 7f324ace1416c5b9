/** What each suite gives to sessions and sealed messages. */
import { hkdfSync } from 'node:crypto';
import { aigis768Sm2, aigis768X25519, aigis1024X25519 } from 'aigis-kem/hybrid';
import { open, seal } from 'aigis-kem/seal';
import { describe, expect, it } from 'vitest';
import { suiteOf } from '../../dist/ts/suites/noise.js';
import { bytesOf } from '../support/bytes.ts';
import { expectFailure } from '../support/failure.ts';
import { hash } from './model.ts';

describe.each([
  [aigis768X25519, 'sha256', 1],
  [aigis1024X25519, 'sha256', 1],
  [aigis768Sm2, 'sm3', 2],
])('suite %#', (kem, name, version) => {
  const suite = suiteOf(kem);

  it.each([0, 2015, 2016, 2017, 4064, 100_000])(
    'hashes 32 bytes and %i more, in place',
    (length) => {
      const [h, data] = [bytesOf('h', 32), bytesOf('data', length)];
      const expected = hash(name, [h, data]);
      suite.hash(h, h, data);
      expect(Buffer.from(h)).toEqual(expected);
    },
  );

  it.each([0, 32, 2016])('derives two or three outputs from %i bytes', (length) => {
    for (const count of [2, 3]) {
      const [ck, input] = [bytesOf('ck', 32), bytesOf('input', length)];
      const expected = Buffer.from(hkdfSync(name, input, ck, '', 32 * count));
      const outputs = [ck, new Uint8Array(32), new Uint8Array(32)].slice(0, count);
      suite.hkdf(ck, input, ...outputs);
      expect(Buffer.concat(outputs)).toEqual(expected);
    }
  });

  it('refuses a longer input', () => {
    const ck = new Uint8Array(32);
    expectFailure(() => suite.hkdf(ck, new Uint8Array(2017), ck, ck), 'INVALID_LENGTH', '2016');
  });

  it('goes with a wrapper of the KEM too, and no other version opens', () => {
    const { publicKey, secretKey } = kem.keygen();
    const sealed = seal({ ...kem }, publicKey, Uint8Array.of(7));
    expect(suiteOf({ ...kem })).toBe(suite);
    expect([sealed[0], ...open(kem, secretKey, sealed)]).toEqual([version, 7]);
    expectFailure(
      () => open(kem, secretKey, sealed.with(0, 3 - version)),
      'UNSUPPORTED_FORMAT',
      kem.name,
    );
  });
});
