import { AigisError, aigis768, aigisEnc1 } from 'aigis-kem';
import { decodeKey, decodeKeys, encodeKey } from 'aigis-kem/keys';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FUZZ_SECONDS, FUZZ_TIMEOUT, fuzzRun } from '../support/fuzz.ts';
import { ageText, HYBRIDS, isSame, keysOrNone, pairOf } from './support.ts';

const KEYS = [aigisEnc1, aigis768, ...HYBRIDS].flatMap((kem) => pairOf(kem, 'fuzz'));
const FILES = KEYS.flatMap((decoded) => [
  encodeKey(decoded.kem, decoded.key),
  ...(HYBRIDS.includes(decoded.kem) ? [`${ageText(decoded)}\n`] : []),
]);
const ALL_TEXT = FILES.join('').toLowerCase();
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
  '#',
  '# ',
  '\r',
  'age1',
  'AGE-PLUGIN-',
  '1',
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

/** A body that has lost exactly four bytes is as a stored file's, which has no checksum. */
function hasNoChecksum(text: string, { key }) {
  const bodies = text.replace(/\\[nr]|#.*/g, '').split('-----');
  return bodies.some((body) => Buffer.from(body, 'base64').equals(key));
}

function checkDecoding(text: string) {
  for (const decode of [(text) => [decodeKey(text)], decodeKeys]) {
    let keys = [];
    try {
      keys = decode(text);
    } catch (error) {
      expect(error).toBeInstanceOf(AigisError);
      expect(error.message.length).toBeLessThan(400);
      const words = error.message.toLowerCase().match(/[a-z0-9+/]{16,}/g) ?? [];
      expect(words.filter((word) => ALL_TEXT.includes(word))).toEqual([]);
    }
    for (const key of keys) {
      expect(KEYS.some((known) => isSame(known, key)) || hasNoChecksum(text, key)).toBe(true);
    }
  }
}

it('gives only keys that were written into an edited file, or an error that quotes none of it', {
  timeout: FUZZ_TIMEOUT,
}, () => {
  const texts = fc.tuple(fc.constantFrom(...FILES), fc.array(edits, { maxLength: 4 }));
  const property = fc.property(texts, ([file, changes]) =>
    checkDecoding(changes.reduce(edited, file)),
  );
  fc.assert(property, fuzzRun(1000));
});

it("takes no part of a twice mistyped key for a plugin's name", () => {
  for (const text of KEYS.filter(({ kem }) => HYBRIDS.includes(kem)).map(ageText)) {
    const typed = text.replace(/aigis/i, (name) => name.slice(1));
    for (let at = 18; at < 40; at++) {
      const twice = `${typed.slice(0, at)}1${typed.slice(at + 1)}`;
      expect(() => decodeKeys(twice)).toThrow('mistyped at its start');
      checkDecoding(twice);
    }
  }
});

it.each([
  '-',
  ' ',
  '\n',
  '\u2014 ',
  '#',
  'x # age1',
  'age1aigis1 ',
  'age1aigis1\n',
  'AGE-PLUGIN-',
  'aigis1',
  '-----BEGIN ',
  '-----BEGIN A',
  '-----BEGIN-----END-----',
  '-----BEGIN AIGIS-ENC-1 SECRET KEY-----',
])('refuses as much as it may read of %j', (piece) => {
  for (const start of ['', '-----BEGIN ', '-----END A-----']) {
    expect(() => decodeKey(start.padEnd(2 ** 16, piece))).toThrow(AigisError);
  }
  // Quadratic time would be minutes at this size.
  expect(() => decodeKeys('-----BEGIN '.padEnd(2 ** 19, piece))).toThrow(AigisError);
});

const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));

/** A long run tries every character at every place. A short one does so for one secret key. */
it.each(KEYS.map((key) => [key.kem.name, key.type, key]))(
  'refuses each change of one character in a %s %s key, or gives the same key',
  { timeout: FUZZ_TIMEOUT },
  (_, __, decoded) => {
    const { kem, key } = decoded;
    const wrong = [];
    const forms = [encodeKey(kem, key), ...(HYBRIDS.includes(kem) ? [ageText(decoded)] : [])];
    for (const file of forms) {
      const isWhole = FUZZ_SECONDS > 0 || (kem === HYBRIDS[0] && decoded.type === 'secret');
      for (
        let at = 0;
        at < file.length;
        at += isWhole || at < 50 || at > file.length - 70 ? 1 : 29
      ) {
        const changes = isWhole ? ASCII : [ASCII[(at * 37) % 128], file[at - 1] ?? '#'];
        for (const change of [...changes, '', file[at].repeat(2)]) {
          const keys = keysOrNone(file.slice(0, at) + change + file.slice(at + 1));
          if (keys && (keys.length !== 1 || !isSame(keys[0], decoded))) wrong.push([at, change]);
        }
      }
    }
    expect(wrong).toEqual([]);
  },
);
