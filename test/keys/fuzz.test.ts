import { AigisError, aigis768, aigisEnc1 } from 'aigis-kem';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { decodeKey, encodeKey } from 'aigis-kem/keys';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FUZZ_TIMEOUT, fuzzRun } from '../support/fuzz.ts';

const FILES = [aigisEnc1, aigis768, aigis768X25519].flatMap((kem) =>
  Object.values(kem.keygen(new Uint8Array(kem.lengths.seed))).map((key) => encodeKey(kem, key)),
);
const TOKENS = [
  '-----',
  '-----BEGIN ',
  '-----END ',
  ' KEY-----',
  'SECRET',
  '-SM3',
  '=',
  '\\n',
  '\\',
  '\n',
  ' ',
  '\0',
  'A',
  'AAAA',
  ...FILES,
];

/** Half of the edits fall near an end of the file, where its structure is. */
const edits = fc.record({
  at: fc.oneof(fc.nat(5000), fc.integer({ min: -50, max: 50 })),
  remove: fc.oneof(fc.nat(1), fc.nat(70)),
  insert: fc.oneof(
    fc.constant(''),
    fc.constantFrom(...TOKENS),
    fc.string({ unit: 'binary', maxLength: 3 }),
  ),
});

function edited(file: string, { at, remove, insert }) {
  const start = (at + file.length) % (file.length + 1);
  return file.slice(0, start) + insert + file.slice(start + remove);
}

const squeezed = (text: string) => text.replace(/\\[nr]|[\s=]/g, '');

function checkDecoding(text: string) {
  let decoded: ReturnType<typeof decodeKey>;
  try {
    decoded = decodeKey(text);
  } catch (error) {
    expect(error).toBeInstanceOf(AigisError);
    expect(error.message.length).toBeLessThan(400);
    const words = error.message.match(/[A-Za-z0-9+/]{16,}/g) ?? [];
    expect(words.filter((word) => FILES.some((file) => file.includes(word)))).toEqual([]);
    return;
  }
  const { kem, type, key } = decoded;
  expect(key.length).toBe(kem.lengths[`${type}Key`]);
  // The last character may carry spare bits.
  expect(squeezed(text)).toContain(squeezed(Buffer.from(key).toString('base64')).slice(0, -1));
  expect(decodeKey(encodeKey(kem, key))).toEqual(decoded);
}

it('gives the key that an edited file spells, or an error that quotes none of it', {
  timeout: FUZZ_TIMEOUT,
}, () => {
  const texts = fc.tuple(fc.constantFrom(...FILES), fc.array(edits, { maxLength: 4 }));
  const property = fc.property(texts, ([file, changes]) =>
    checkDecoding(changes.reduce(edited, file)),
  );
  fc.assert(property, fuzzRun(1000));
});

it.each([
  '-',
  ' ',
  '\u2014 ',
  '-----BEGIN ',
  '-----BEGIN A',
  '-----BEGIN AIGIS-ENC-1 SECRET KEY-----',
])('refuses 64 KiB of "%s"', (piece) => {
  expect(() => decodeKey('-----BEGIN '.padEnd(65536, piece))).toThrow(AigisError);
});
