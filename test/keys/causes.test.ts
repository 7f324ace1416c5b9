/** A refusal names its true cause, and a text that only looks like one is read. */
import { generateIdentity, identityToRecipient } from 'age-encryption';
import { aigis768 } from 'aigis-kem';
import { ageIdentity, ageRecipient } from 'aigis-kem/age';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { decodeKey, decodeKeys, encodeKey, fingerprint } from 'aigis-kem/keys';
import { expect, it } from 'vitest';
import { encodeAgeKey } from '../../ts/keys/age-form.ts';
import { readIdentities, readRecipients } from '../../ts/keys/lists.ts';
import { commentsIn } from '../../ts/keys/text.ts';
import { locked } from '../cli/sandbox.ts';
import { bytesOf } from '../support/bytes.ts';
import { expectFailure } from '../support/failure.ts';
import { ageText, HYBRIDS, pairOf, toBech32 } from './support.ts';

const [alice, aliceSecret] = pairOf(kem, 'alice');
const [bob, bobSecret] = pairOf(kem, 'bob');
const [a, b, bIdentity] = [alice, bob, bobSecret].map(ageText);
const [aFile, bFile, aSecret] = [alice, bob, aliceSecret].map(({ key }) => encodeKey(kem, key));
const oneLine = (file: string) => file.replaceAll('\n', '');
const classical = await generateIdentity();
const aLocked = await locked(aSecret, 'sesame');
const LOCKED_BYTES = Buffer.from('age-encryption.org/v1\n-> scrypt salt 18\n');
const [PUBLIC, SECRET] = [{ type: 'public' }, { type: 'secret' }];

it.each([
  [`${a.slice(0, 20)}b${a.slice(21)}`, 'character 21 is "b"'],
  [a.slice(0, 20) + a.slice(20).toUpperCase(), 'mixes capitals'],
  [await identityToRecipient(classical), 'a classical key'],
  [`age1${'q'.repeat(59)}`, 'mistyped at its start'],
  [toBech32('age1a!b', bytesOf('plugin', 40)), 'mistyped at its start'],
  [toBech32('age1page-turner', bytesOf('plugin', 40)), "The recipient is of age's kind"],
  ['\u2014\u2014 BEGIN KEY', 'typographic dashes'],
  ['--- BEGIN KEY', 'no whole'],
  [`${'ab'.repeat(32)} and more`, 'not a key'],
  [`name=${'ab'.repeat(32)}`, 'not a key'],
  [`${aFile}age2${'q'.repeat(70)}`, 'mistyped at its start'],
  [`${aFile}BEGIN AIGIS768-X25519 PUBLIC KEY`, 'mistyped at its start'],
  [`${aFile}${'A0+/'.repeat(13)}`, 'not a key'],
  [`${aFile}\u2014\u2014END`, 'not a key'],
  ...['  //', '--', 'REM'].map((mark) => [`${mark} ${oneLine(bFile)}`, 'Only "#"']),
  ...[b.toUpperCase(), bIdentity, bIdentity.toLowerCase(), 'ssh-ed25519 AAAA', 'ssh-rsa AAAA'].map(
    (key) => [`${aFile}Bob: ${key}`, 'text before a key'],
  ),
  [`${a}\n# Bob\v${b}`, 'inside a comment'],
  [bFile.replace(/^.*\n/, ''), /^The key file is truncated, or partly in a comment/],
  [bFile.replace('\n', '\n*'), /^line 2: /],
  [bFile.replace('\n', '\nAAAA'), 'is damaged or mislabelled'],
  [bFile.replaceAll('X25519 PUBLIC KEY', 'X25519 PUBLIC KEY LIST'), 'holds a block labelled'],
  [bFile.replaceAll('AIGIS768-X25519', 'OTHER'), 'here: Aigis768-X25519, Aigis1024-X25519'],
  [`${LOCKED_BYTES}`, 'must be read as bytes'],
  [LOCKED_BYTES, 'under a passphrase, where a public key is needed'],
  [Buffer.from(`${LOCKED_BYTES}`.replaceAll('\n', '\r\n')), 'changed to CRLF'],
  [Buffer.from(`${LOCKED_BYTES}`.replace('scrypt', 'X25519')), 'not a key under a passphrase'],
  [5, 'must be a string or a Uint8Array'],
])('a list of recipients is refused for its cause: %#', (text, message) => {
  expect(() => readRecipients(text, HYBRIDS)).toThrow(message);
});

it.each([
  'See age1example, AGE1EXAMPLE, AGE-PLUGIN-AIGIS-1 or ssh-rsa keys.',
  'storage1 is where aigis1 runs',
  '// written by Alice',
  `${'='.repeat(60)} THE END -END`,
])('a note beside a key file is no key: %s', (note) => {
  expect(decodeKeys(`${note}\n${aFile}${note}`)).toEqual([alice]);
});

it.each([
  [aLocked, SECRET, 'Open it first'],
  [aSecret.replace('\n', '\n*') + aFile, PUBLIC, undefined],
  [`${aFile}# x${bIdentity}`, PUBLIC, undefined],
  [`${aFile}# x${oneLine(aSecret)}`, PUBLIC, undefined],
  [`${aSecret}# x${oneLine(bFile)}`, SECRET, undefined],
  [`${aSecret}# x${oneLine(aSecret)}`, SECRET, 'inside a comment'],
  [aSecret.replace('\n', '\n*'), PUBLIC, 'not base64'],
  [aSecret.replace('\n', '\n*') + aSecret, PUBLIC, 'holds a secret key, where a public'],
  [aFile + toBech32('age-plugin-yubikey-', [1]).toUpperCase(), SECRET, '"yubikey"'],
  [encodeKey(aigis768, pairOf(aigis768, 'other')[0].key) + aFile, { kem }, undefined],
  [aFile + toBech32('age1yubikey', [1]), PUBLIC, '"yubikey"'],
])('decodeKey passes over only what cannot be the key that is meant: %#', (text, expected, why) => {
  if (why) expect(() => decodeKey(text, expected)).toThrow(why);
  else expect(decodeKey(text, expected)).toEqual(expected === SECRET ? aliceSecret : alice);
});

it('keeps a locked key whole, though it wipes its copy of the file', () => {
  expect(readIdentities(LOCKED_BYTES, HYBRIDS).locked).toEqual([new Uint8Array(LOCKED_BYTES)]);
});

it('reads an identity file whose line ends are spelt out, and only such a file', () => {
  expect(decodeKey(`# created: today\\n${bIdentity}`)).toEqual(bobSecret);
  for (const before of ['# created: today\n', '# old: ']) {
    expect(() => decodeKey(`${before}# created: once\\n ${bIdentity}`)).toThrow('only comments');
  }
  expect(commentsIn(`# one\n${a} # two\n`)).toEqual(['# one', '# two']);
});

it('blames the argument for a key in one line, and the file for a key file', () => {
  expectFailure(() => ageRecipient(bIdentity), 'INVALID_PUBLIC_KEY', 'holds a secret key');
  expectFailure(() => ageIdentity(b), 'INVALID_SECRET_KEY', 'holds a public key');
  expectFailure(() => ageIdentity(bFile), 'INVALID_KEY_FILE', 'holds a public key');
  const [plain] = pairOf(aigis768, 'plain');
  expect(() => encodeAgeKey(plain)).toThrow('only the hybrids');
});

it('takes a fingerprint with spaces around it, and nothing else around it', () => {
  const right = fingerprint(kem, bob.key);
  expect(decodeKey(`${classical}\n${aFile}${b}`, { fingerprint: ` ${right}\n` })).toEqual(bob);
  for (const wrong of [`x${right}`, `${right}x`]) {
    expectFailure(() => decodeKey(b, { fingerprint: wrong }), 'INVALID_ARGUMENT');
  }
  expectFailure(() => fingerprint({ ...kem, name: 'a\0b' }, bob.key), 'INVALID_ARGUMENT', 'ASCII');
});

it.each(HYBRIDS)('reads a recipient of $name that a stray space parts near its end', (hybrid) => {
  const [key] = pairOf(hybrid, 'parted');
  const text = ageText(key);
  expect(decodeKey(`${text.slice(0, -9)} ${text.slice(-9)} laptop`).key).toEqual(key.key);
});

it("names a later release's hybrid, though its key is as long as one of ours", () => {
  const data = Uint8Array.of(200, ...bytesOf('later', 1472));
  expect(() => decodeKey(toBech32('age1aigis', data))).toThrow('this release of aigis-kem lacks');
});
