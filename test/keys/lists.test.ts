import { generateHybridIdentity, generateIdentity, identityToRecipient } from 'age-encryption';
import { aigis768 } from 'aigis-kem';
import { ageIdentity, ageRecipient, encodeAgeIdentity } from 'aigis-kem/age';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { decodeKey, decodeKeys, encodeKey, fingerprint } from 'aigis-kem/keys';
import { describe, expect, it } from 'vitest';
import { oneKey, readIdentities, readRecipients } from '../../ts/keys/lists.ts';
import { locked } from '../cli/sandbox.ts';
import { bytesOf } from '../support/bytes.ts';
import { expectFailure, messageOf } from '../support/failure.ts';
import { ageText, HYBRIDS, pairOf, toBech32, withNoChecksum } from './support.ts';

const [alice, aliceSecret] = pairOf(kem, 'alice');
const [bob, bobSecret] = pairOf(kem, 'bob');
const [a, b, bIdentity] = [alice, bob, bobSecret].map(ageText);
const [aFile, bFile, aSecret] = [alice, bob, aliceSecret].map(({ key }) => encodeKey(kem, key));
const oneLine = (file: string) => file.replaceAll('\n', '');
const pqIdentity = await generateHybridIdentity();
const pq = await identityToRecipient(pqIdentity);
const classical = await generateIdentity();
const yubikey = toBech32('age-plugin-yubikey-', bytesOf('yubikey', 9)).toUpperCase();
const aLocked = await locked(aSecret, 'sesame');
const block = (label: string) => `-----BEGIN ${label}-----\nAA==\n-----END ${label}-----\n`;
const PUBLIC = { type: 'public' };

it.each([
  ['comments and blank lines', `# team\n\n${a} # Alice\n  # ${pq}\n${b}`],
  ['CRLF and byte-order marks', `\ufeff${a}\r\n\ufeff${b}\r\n`],
  ['CR alone', `# team\r${a}\r${b}\r`],
  ['stray spaces', ` \t${a.slice(0, 70)} ${a.slice(70)}\u00a0\n${b}  \n \n`],
  ['a note after each key', `${a} work laptop\n${b}\tbob@example.com`],
  ['quotes and commas', `"${a}",Alice\n'${b}'\n`],
  ['capitals', `${a.toUpperCase()}\n${b}`],
  ['one line, with spaces', `${a} ${b}`],
  ['one line, with \\n', `${a}\\n${b}`],
  ['key files with notes', `Alice:\n${aFile}age-plugin-aigis reads Bob's:\n${bFile}`],
  ['key files that lack their last line end', aFile.trim() + bFile.trim()],
  ['a key file and a line', `${aFile}${b}\n`],
  ['a key file with no checksum', `${withNoChecksum(kem, 'public', alice.key)}${b}`],
  ['a key file in a comment', `${a}\n${aFile.replace(/^/gm, '# ')}\n# ${oneLine(aFile)}\n${b}`],
  ['an old value in a comment', `# OLD=${JSON.stringify(bFile)}\n${aFile}${bFile}`],
  ['a whole pair', `${aSecret}${aFile}${bFile}`],
  ['a locked key', `${aLocked}${aFile}${b}`],
  ['a certificate', `${aFile}${block('CERTIFICATE')}${b}`],
])('reads every recipient from a file with %s', (_, text) => {
  expect(readRecipients(text, HYBRIDS)).toEqual([alice, bob]);
  expect(decodeKeys(text, PUBLIC)).toEqual([alice, bob]);
});

it.each([
  ['INVALID_PUBLIC_KEY', `${a}\n\n${b.slice(0, 76)}\n`, /line 3: .*76 characters/],
  ['INVALID_KEY_FILE', `${aFile}x${b.slice(1)}\n`, /line 23: .*mistyped/],
  ['INVALID_PUBLIC_KEY', `${a}\n${b.replace('aigis', 'aigos')}`, /line 2: .*mistyped at its start/],
  ['INVALID_PUBLIC_KEY', `${aFile}${b.slice(0, 49)}\n`, /line 23: .*49 characters/],
  ['INVALID_PUBLIC_KEY', `${aFile}${pq.replace(/.{40}/g, ' $&\n')}`, /line 23: .*split over lines/],
  ['INVALID_PUBLIC_KEY', `${a}\n${pq.slice(0, -6)}qqqqqq\n`, /line 2: .*checksum/],
  ['INVALID_PUBLIC_KEY', `${a}\nssh-ed25519 AAAA\n`, /line 2: .*classical/],
  ['INVALID_PUBLIC_KEY', toBech32('age1tagpq', bytesOf('tag', 1249)), /"tagpq", for a hardware/],
  ['INVALID_PUBLIC_KEY', toBech32('age1aigis', [99, ...alice.key]), /hybrid that this release/],
  ['INVALID_PUBLIC_KEY', ageText({ ...alice, key: new Uint8Array(928) }), /low-order/],
  ['INVALID_PUBLIC_KEY', a + b, /mistyped/],
  ['INVALID_KEY_FILE', `${a}\nBob: ${b}`, /line 2: .*text before a key/],
  ['INVALID_KEY_FILE', `${a}\nbob.pub\n`, /line 2: .*not a key/],
  ['INVALID_KEY_FILE', `${a} # Alice ${b}`, /line 1: .*inside a comment/],
  ['INVALID_KEY_FILE', `${a}\n# Bob's laptop${b}`, /line 2: .*inside a comment/],
  ['INVALID_KEY_FILE', `${a}\n# Bob\u2028${b}`, /line 2: .*inside a comment/],
  ['INVALID_KEY_FILE', `${aFile}Key #2: ${oneLine(bFile)}`, /line 23: .*inside a comment/],
  ['INVALID_KEY_FILE', `${a}\n# ${bFile}`, /partly in a comment/],
  ['INVALID_KEY_FILE', `${a}\n// ${oneLine(bFile)}`, /line 2: .*Only "#"/],
  ['INVALID_KEY_FILE', aFile + bFile.toLowerCase(), /line 23: .*no whole/],
  ['INVALID_KEY_FILE', aFile + block('RSA PUBLIC KEY'), /line 23: .*RSA/],
  ['INVALID_KEY_FILE', aFile + block('NOTE').replace('AA==', b), /line 23: .*"NOTE"/],
  ['UNKNOWN_KEM', aFile + block('ML-KEM-768 PUBLIC KEY'), /line 23: .*ML-KEM-768/],
  ['INVALID_KEY_FILE', Buffer.concat([Buffer.from(aFile), Buffer.from(b, 'utf16le')]), /UTF-16/],
  ['INVALID_KEY_FILE', aSecret + bFile, /holds a secret key/],
  ['INVALID_KEY_FILE', aLocked, /under a passphrase/],
  ['INVALID_KEY_FILE', '# nobody\n', /no key, only comments/],
  ['INVALID_KEY_FILE', `${a}\n`.repeat(2800), /over 4 MiB/],
])('leaves no recipient out in silence: %s, %#', (code, text, message) => {
  expect(messageOf(code, () => readRecipients(text, HYBRIDS))).toMatch(message);
  expect(messageOf(code, () => decodeKeys(text, PUBLIC))).toMatch(message);
});

it.each([oneLine(aFile), aFile.replaceAll('\n', ' '), JSON.stringify(aFile), a])(
  'a key behind "# " is no key: %#',
  (text) => {
    for (const read of [decodeKey, decodeKeys, ageRecipient]) {
      expect(() => read(`# ${text}\n`)).toThrow('no key, only comments');
    }
  },
);

describe('decodeKeys', () => {
  const [plain] = pairOf(aigis768, 'plain');
  const plainFile = encodeKey(aigis768, plain.key);

  it('gives every key in order, of any type and KEM', () => {
    const text = `${bIdentity}\n${plainFile}${a}\n${aSecret}${aFile}`;
    expect(decodeKeys(text)).toEqual([bobSecret, plain, alice, aliceSecret, alice]);
    expect(decodeKeys(text, { type: 'secret' })).toEqual([bobSecret, aliceSecret]);
  });

  it('refuses a key of a KEM that was not expected, and picks by fingerprint', () => {
    const message = 'for Aigis-enc-2, not for Aigis768-X25519';
    expectFailure(() => decodeKeys(aFile + plainFile, { kem }), 'INVALID_KEY_FILE', message);
    expect(() => readRecipients(aFile + plainFile, HYBRIDS)).toThrow('for Aigis-enc-2, and only');
    expect(decodeKeys(aFile + b, { fingerprint: fingerprint(kem, bob.key) })).toEqual([bob]);
  });

  it.each([
    [pq, 'MLKEM768-X25519'],
    [aLocked, 'passphrase'],
  ])('refuses a key that it cannot give: %#', (other, message) => {
    expectFailure(() => decodeKeys(aFile + other), 'INVALID_KEY_FILE', message);
  });
});

it('decodeKey refuses a second key in any form, but not the same one again', () => {
  for (const other of [b, pq, `x${b.slice(1)}`, 'ssh-ed25519 AAAA']) {
    expect(() => decodeKey(`${aFile}${other}\n`, PUBLIC)).toThrow(/2 keys|mistyped|classical/);
  }
  expect(decodeKey(`${aFile}${a}\n`)).toEqual(alice);
});

it('wipes the keys that it does not give out', () => {
  const [kept, passed, refused] = [pairOf(kem, 'a')[0], pairOf(kem, 'b')[1], pairOf(kem, 'c')[1]];
  expect(oneKey([passed, kept], PUBLIC)).toEqual(pairOf(kem, 'a')[0]);
  expect(() => oneKey([refused], PUBLIC)).toThrow('holds a secret key');
  expect([passed.key, refused.key]).toEqual([new Uint8Array(32), new Uint8Array(32)]);
});

it('reads age’s own keys too, and quotes no damaged identity', () => {
  expect(readRecipients(pq, HYBRIDS)).toMatchObject([{ text: pq }]);
  const lines = [`\ufeff# keys`, `${aFile}${aSecret} ${bIdentity}`, yubikey, classical, pqIdentity];
  expect(readIdentities(`${lines.join('\r\n')}\n${aLocked}`, HYBRIDS)).toMatchObject({
    keys: [aliceSecret, bobSecret, { text: classical }, { text: pqIdentity }],
    locked: [expect.any(Uint8Array)],
  });
  const refusal = (text) => messageOf('INVALID_SECRET_KEY', () => readIdentities(text, HYBRIDS));
  expect(refusal(`${classical.slice(0, -6)}QQQQQQ`)).toBe(
    'The identity is mistyped: its checksum does not match.',
  );
  expect(refusal(yubikey)).toMatch('"yubikey", for a hardware key or another plugin');
  expect(refusal(`${classical}\n${bIdentity.replace('AIGIS', 'AEGIS')}`)).toMatch('mistyped');
});

describe.each(HYBRIDS)('age’s forms of $name', (kem) => {
  const [publicKey, secretKey] = pairOf(kem, 'forms');
  const [recipient, identity] = [publicKey, secretKey].map(ageText);
  const identityFile = `# public key: ${recipient}\n${identity}\n`;

  it('are read by every function that takes text', () => {
    const fileKey = bytesOf('file key', 16);
    for (const text of [`${recipient} work laptop\n`, encodeKey(kem, publicKey.key)]) {
      expect(decodeKey(text)).toEqual(publicKey);
      expect(`${ageRecipient(text)}`).toBe(recipient);
    }
    const stanzas = ageRecipient(recipient).wrapFileKey(fileKey);
    const keyFile = encodeKey(kem, secretKey.key);
    const escaped = JSON.stringify(identityFile);
    for (const text of [identityFile, `${yubikey}\n${identityFile}`, escaped, keyFile]) {
      expect(decodeKey(text)).toEqual(secretKey);
      expect(ageIdentity(text).unwrapFileKey(stanzas)).toEqual(fileKey);
    }
  });

  it('say so where a bundler has dropped that hybrid', () => {
    const others = HYBRIDS.filter((other) => other !== kem);
    for (const text of [recipient, encodeKey(kem, publicKey.key)]) {
      const message = messageOf('UNKNOWN_KEM', () => readRecipients(text, others));
      expect(message).toMatch(`${kem.name}, which this bundle leaves out`);
    }
  });

  it('name both hybrids where another is expected', () => {
    for (const other of HYBRIDS.filter((other) => other !== kem)) {
      for (const text of [recipient, identity, encodeKey(kem, secretKey.key)]) {
        for (const decode of [decodeKey, decodeKeys]) {
          const message = `for ${kem.name}, not for ${other.name}`;
          expectFailure(() => decode(text, { kem: other }), 'INVALID_KEY_FILE', message);
        }
      }
    }
  });
});

it('writes no wiped key, and still reads one that was stored', () => {
  const key = new Uint8Array(32);
  for (const hybrid of HYBRIDS) expectFailure(() => encodeKey(hybrid, key), 'INVALID_SECRET_KEY');
  expectFailure(() => encodeAgeIdentity(key), 'INVALID_SECRET_KEY');
  const wiped = { kem, type: 'secret', key };
  for (const text of [withNoChecksum(kem, 'secret', key), ageText(wiped)]) {
    expect(decodeKey(text)).toEqual(wiped);
    expect(readIdentities(text, HYBRIDS).keys).toEqual([wiped]);
  }
});
