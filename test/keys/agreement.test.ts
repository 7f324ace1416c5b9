/** `fingerprint`, `encrypt` and `decodeKeys` see the same keys in any text, or all refuse it. */
import { existsSync, rmSync } from 'node:fs';
import { Decrypter, generateHybridIdentity, identityToRecipient } from 'age-encryption';
import { ageIdentity } from 'aigis-kem/age';
import { encodeKey, fingerprint } from 'aigis-kem/keys';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { encrypt } from '../../cli/encrypt.ts';
import { fingerprint as fingerprintCommand } from '../../cli/fingerprint.ts';
import { releaseSignals } from '../../cli/io/signals.ts';
import { sandbox } from '../cli/sandbox.ts';
import { FUZZ_TIMEOUT, fuzzRun } from '../support/fuzz.ts';
import { ageText, HYBRIDS, keysOrNone, pairOf, toBech32, withNoChecksum } from './support.ts';

const PEOPLE = [HYBRIDS[0], ...HYBRIDS].map((kem, i) => {
  const [publicKey, secretKey] = pairOf(kem, `person ${i}`);
  const file = encodeKey(kem, publicKey.key);
  const recipient = ageText(publicKey);
  const identity = ageText(secretKey);
  const forms = [
    file.trim(),
    file.replaceAll('\n', ''),
    `KEY=${JSON.stringify(file)}`,
    withNoChecksum(kem, 'public', publicKey.key).trim(),
    recipient,
    recipient.toUpperCase(),
    `${recipient} laptop`,
    `${encodeKey(kem, secretKey.key)}${file}`,
  ];
  return { forms, identity, fingerprint: fingerprint(kem, publicKey.key) };
});
const pqIdentity = await generateHybridIdentity();
const PQ = await identityToRecipient(pqIdentity);
const OTHERS = [
  '# a comment',
  'Alice:',
  '',
  toBech32('age', new Uint8Array(32).fill(9)),
  toBech32('age1yubikey', new Uint8Array(33).fill(9)),
  '-----BEGIN CERTIFICATE-----\nAA==\n-----END CERTIFICATE-----',
];

const mostly = (usual, ...rare) =>
  fc.oneof({ arbitrary: usual, weight: 6 }, { arbitrary: fc.constantFrom(...rare), weight: 1 });

const piece = fc.tuple(
  mostly(fc.constant(''), '# ', '#', '  ', '// ', 'Bob ', '\ufeff'),
  mostly(fc.constantFrom(...PEOPLE.flatMap(({ forms }) => forms)), PQ, PQ, ...OTHERS),
  mostly(fc.constantFrom('\n', '\r\n', '\r', ' # note\n'), '', ' ', ' # ', '\\n', '\u2028'),
);
const damage = fc.record({
  at: fc.nat(),
  remove: fc.nat(2),
  insert: fc.constantFrom('', 'q', '#', ' #', '\n', '-', ' '),
});
const texts = fc
  .tuple(fc.array(piece, { minLength: 1, maxLength: 4 }), fc.option(damage, { freq: 2 }))
  .map(([pieces, edit]) => {
    const text = pieces.flat().join('');
    const at = (edit?.at ?? 0) % (text.length + 1);
    return edit ? text.slice(0, at) + edit.insert + text.slice(at + edit.remove) : text;
  });

function refused(error: Error) {
  if (error.name !== 'AigisError') throw error;
}

async function opens(file: Uint8Array, identity) {
  const decrypter = new Decrypter();
  decrypter.addIdentity(identity);
  return decrypter.decryptHeader(file).then(Boolean, () => false);
}

it('holds for texts of keys in every form, comments, joined lines and damage', {
  timeout: FUZZ_TIMEOUT,
}, async () => {
  const { path, read, write } = sandbox();
  const [list, out] = [path('list'), path('out')];
  const seen = { read: 0, refused: 0 };

  async function shownFor(text: string) {
    let shown: string[];
    write('list', text);
    const print = (_, lines: string) => {
      shown = lines.split('\n');
    };
    await fingerprintCommand
      .run({ key: list, format: 'text' }, print)
      .catch(refused)
      .finally(releaseSignals);
    return shown;
  }

  const [pqFingerprint] = await shownFor(PQ);
  const readers = new Map([
    ...PEOPLE.map(({ fingerprint, identity }) => [fingerprint, ageIdentity(identity)]),
    [pqFingerprint, pqIdentity],
  ]);

  const property = fc.asyncProperty(texts, async (text) => {
    const shown = await shownFor(text);
    rmSync(out, { force: true });
    await encrypt
      .run({ recipient: [list], in: path('a.pub'), out })
      .catch(refused)
      .finally(releaseSignals);
    const decoded = keysOrNone(text, { type: 'public' });
    if (!existsSync(out)) {
      seen.refused++;
      expect(decoded).toBeUndefined();
      // A file that has only secret keys is no list, and `fingerprint` gives their public keys'.
      if (shown) expect(keysOrNone(text)?.every(({ type }) => type === 'secret')).not.toBe(false);
      return;
    }
    seen.read++;
    const file = read('out');
    expect(`${file}`.split('\n--- ')[0].match(/^-> /gm)).toHaveLength(shown.length);
    // Damage to a key file with no checksum gives a key that is nobody's.
    for (const name of shown.filter((name) => readers.has(name))) {
      expect(await opens(file, readers.get(name))).toBe(true);
    }
    // `decodeKeys` has no Kem for age's own key, and refuses rather than leave it out.
    const names = decoded && [...new Set(decoded.map(({ kem, key }) => fingerprint(kem, key)))];
    expect(names).toEqual(shown.includes(pqFingerprint) ? undefined : shown);
  });
  await fc.assert(property, fuzzRun(120));
  expect(Math.min(seen.read, seen.refused)).toBeGreaterThan(20);
});
