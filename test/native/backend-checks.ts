/** The checks that every backend must pass, wherever it runs. */
import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { cFilesIn } from '../../scripts/build/backends.ts';
import { KEM_TABLE } from '../../ts/kem/table.ts';
import samplerVectors from '../vectors/sampler.json' with { type: 'json' };
import { testHybrids } from './hybrid-checks.ts';
import type { Check } from './programs.ts';

export const CHECKS = cFilesIn('test/native/checks').filter(
  (file) => !/(main|module)\.c$/.test(file),
);

/** These make their own assertions, in C. */
const SELF_CONTAINED = [
  'transforms_match_portable',
  'slots_are_values_at_roots',
  'products_match_portable',
  'products_match_schoolbook',
  'sums_are_exact',
  'compress_every_input',
  'decompress_every_input',
  'encode_every_input',
  'decode_sees_each_large_value',
  'exceeds_sees_each_value',
  'noise_counts_bits',
  'rejection_keeps_order',
  'lanes_match_portable',
  'hash_keeps_up_with_its_writer',
  'operations_match_portable',
];

export const idOf = (name) => KEM_TABLE.findIndex((kem) => kem.name === name);
const digest = (name, data, outputLength?) =>
  createHash(name, { outputLength }).update(data).digest();
const kdf = (data, length) =>
  Buffer.concat(
    Array.from({ length: length / 32 }, (_, i) =>
      digest('sm3', Buffer.from([0, 0, 0, i, ...data])),
    ),
  );

/** Name, suite, function, output length and definition. */
const HASHES = [
  ['SHA3-256', 0, 0, 32, (data) => digest('sha3-256', data)],
  ['SHA3-512', 0, 1, 64, (data) => digest('sha3-512', data)],
  ['SHAKE128', 0, 2, 352, (data) => digest('shake128', data, 352)],
  ['SHAKE256', 0, 3, 288, (data) => digest('shake256', data, 288)],
  ['the SM3 KDF', 1, 3, 96, (data) => kdf(data, 96)],
] as const;

export function testBackend(check: Check) {
  it.each(SELF_CONTAINED)('%s', (name) => expect(() => check(name)).not.toThrow());

  testHybrids(check);

  it.each(HASHES)('%s of 0 to 300 bytes', (_, suite, kind, length, definition) => {
    const data = digest('shake128', 'input', 300);
    const expected = Array.from({ length: 301 }, (_, n) => definition(data.subarray(0, n)));
    const actual = check('hash_every_prefix', Buffer.from([suite, kind, length / 32, ...data]));
    expect(actual.equals(Buffer.concat(expected))).toBe(true);
  });

  it.each(samplerVectors)('packed sampler, $first bytes then $refills', (vector) => {
    const id = idOf(vector.first === 504 ? 'Aigis-enc-2' : 'Aigis-enc-2-SM3');
    const entry = check('sample_stream', Buffer.from([id, ...Buffer.from(vector.stream, 'hex')]));
    expect(digest('sha256', entry).toString('hex')).toBe(vector.packedSha256);
  });

  it.each([80, 81, 164, 165, 400])('word sampler, with %i words refused', (refused) => {
    const kept = Array.from({ length: 256 }, (_, i) => 7680 - 29 * i);
    const words = new Uint16Array(Math.ceil((refused + 256) / 84) * 84);
    words.fill(7681).set(
      kept.map((value, i) => value | (i << 13)),
      refused,
    );
    const input = Buffer.from([idOf('Aigis-enc-768-TNTT'), ...new Uint8Array(words.buffer)]);
    const packed = kept.reduce((sum, value, i) => sum | (BigInt(value) << BigInt(13 * i)), 0n);
    expect(BigInt(`0x${check('sample_stream', input).reverse().toString('hex')}`)).toBe(packed);
  });
}

/** Runs wiping.c, and gives the places where a secret stayed on the stack. */
export function residueOnStack(check: Check): string[] {
  check('stack_holds_no_seed_key_or_secret');
  check('hybrid_stack_holds_nothing_of_its_seed');
  const found = Buffer.concat([
    check('stack_does_not_depend_on_secrets'),
    check('hybrid_stack_does_not_depend_on_secrets'),
    check('digest_stack_does_not_depend_on_secrets'),
  ]);
  return Array.from({ length: found.length / 16 }, (_, i) => {
    const [kem, operation, items, depth] = [0, 4, 8, 12].map((at) =>
      found.readUInt32LE(16 * i + at),
    );
    return `KEM ${kem}, operation ${operation} on ${items}, ${depth} bytes deep`;
  });
}
