import { createHash, generateKeyPairSync } from 'node:crypto';
import { aigis768, aigisEnc2Sm3, kems } from 'aigis-kem';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { decodeKey, decodeKeys, encodeKey, fingerprint } from 'aigis-kem/keys';
import { describe, expect, it } from 'vitest';
import { expectFailure } from '../support/failure.ts';
import vectors from '../vectors/files.json' with { type: 'json' };
import suites from '../vectors/suites.json' with { type: 'json' };
import { ALL, kemNamed, withNoChecksum } from './support.ts';

const sha256 = (data) => createHash('sha256').update(data).digest();
const pair = aigis768.keygen(new Uint8Array(64).fill(7));
const secretFile = encodeKey(aigis768, pair.secretKey);
const publicFile = encodeKey(aigis768, pair.publicKey);

function rewrap(file: string, width: number) {
  const [begin, ...body] = file.trim().split('\n');
  const end = body.pop();
  return [begin, ...body.join('').match(new RegExp(`.{1,${width}}`, 'g')), end].join('\n');
}

describe.each(ALL)('a key file for $name', (kem) => {
  it.each(['public', 'secret'])('holds its %s key, and gives back the very Kem', (type) => {
    const key = kem.keygen()[`${type}Key`];
    const before = key.slice();
    const label = `${kem.name} ${type} key`.toUpperCase();
    const checksum = sha256(Buffer.concat([Buffer.from(`${label}\0`), key])).subarray(0, 4);
    const lines = Buffer.concat([key, checksum])
      .toString('base64')
      .match(/.{1,64}/g);
    const text = encodeKey(kem, key);
    expect(text).toBe(
      [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----\n`].join('\n'),
    );
    const decoded = decodeKey(text);
    expect(decoded).toEqual({ kem, type, key: before });
    expect(decoded.kem).toBe(kem);
    expect(decoded.key.buffer.byteLength).toBe(key.length);
    expect(key).toEqual(before);
    expect(decodeKeys(text)).toEqual([decoded]);
  });

  it('may lack the checksum only if a release wrote it so', () => {
    const { publicKey } = kem.keygen();
    const read = () => decodeKey(withNoChecksum(kem, 'public', publicKey)).key;
    if ([...kems, aigis768X25519].includes(kem)) expect(read()).toEqual(publicKey);
    else expectFailure(read, 'INVALID_KEY_FILE', 'truncated');
  });
});

it.each(suites.keyFiles)('writes the vector’s files for $kem', (vector) => {
  const kem = kemNamed(vector.kem);
  const keys = kem.keygen(Buffer.from(vector.seed, 'hex'));
  for (const type of ['public', 'secret']) {
    const hash = sha256(encodeKey(kem, keys[`${type}Key`])).toString('hex');
    expect(hash).toBe(vector[`${type}FileSha256`]);
  }
});

describe('a key file as people keep it', () => {
  const forms = {
    CRLF: (file) => file.replaceAll('\n', '\r\n'),
    'CR alone': (file) => file.replaceAll('\n', '\r'),
    'a byte-order mark': (file) => `\ufeff${file}`,
    'bytes with a byte-order mark': (file) => Buffer.from(`\ufeff${file}`),
    'indented in YAML': (file) => `key: |\n${file.replace(/^/gm, '  \t')}`,
    'no-break spaces': (file) => file.replace(/^| /gm, '\u00a0'),
    'blank lines and trailing spaces': (file) => file.replaceAll('\n', '  \n\n'),
    'text above and below': (file) => `Clé du serveur: C:\\new\n-----\n${file}Do not share.`,
    'a note with a long hash': (file) => `aigis-kem, sha256 ${'ab'.repeat(32)}\n${file}`,
    'in a mail that is signed': (file) => `-----BEGIN PGP SIGNED MESSAGE-----\n\n${file}`,
    'a Latin-1 comment': (file) => Buffer.from(`# clé\n${file}`, 'latin1'),
    'no final newline': (file) => file.trimEnd(),
    'lines of 76': (file) => rewrap(file, 76),
    'lines of 5': (file) => rewrap(file, 5),
    'no padding': (file) => file.replaceAll('=', ''),
    'one line': (file) => file.replaceAll('\n', ''),
    'one line with spaces': (file) => file.replaceAll('\n', ' '),
    'one line with \\n': (file) => `KEY=${JSON.stringify(file)}`,
    'one line with \\r\\n': (file) => file.replaceAll('\n', '\\r\\n'),
    'a folded header': (file) => file.replaceAll(' ', '\n  '),
    'beside a certificate': (file) =>
      `-----BEGIN CERTIFICATE-----\nAA==\n-----END CERTIFICATE-----\n${file}`,
    'exactly 64 KiB': (file) => file.padStart(65536),
  };
  it.each(Object.entries(forms))('%s', (_, change) => {
    expect(decodeKey(change(secretFile)).key).toEqual(pair.secretKey);
    expect(decodeKey(change(publicFile)).key).toEqual(pair.publicKey);
  });

  it('with both keys, when the caller says which', () => {
    expect(decodeKey(secretFile + publicFile, { type: 'public' }).key).toEqual(pair.publicKey);
    expect(decodeKey(publicFile + secretFile, { type: 'secret' }).key).toEqual(pair.secretKey);
  });
});

describe('a wrong key file gets a message that names the cause', () => {
  const rsa = generateKeyPairSync('rsa', { modulusLength: 512 });
  const lines = secretFile.split('\n');
  const cases = [
    ['empty', ' \n', 'empty'],
    ['cut in the header', secretFile.slice(0, 20), 'truncated'],
    ['cut in the body', secretFile.slice(0, 900), 'truncated'],
    ['cut in the footer', secretFile.slice(0, -3), 'truncated'],
    ['without its top', secretFile.slice(100), 'truncated'],
    ['cut, then followed by another', secretFile.slice(0, 900) + publicFile, /line 1: .*truncated/],
    ['a line lost', lines.toSpliced(3, 1).join('\n'), /truncated.*2212 bytes.*not 2164/],
    ['a line doubled', lines.toSpliced(3, 0, lines[3]).join('\n'), /damaged.*not 2260/],
    ['a character added', secretFile.replace('-\n', '-\nA'), 'base64'],
    ['a quoted mail', secretFile.replace(/^/gm, '> '), /line 2: .*">"/],
    ['a zero-width space', lines.with(4, `\u200b${lines[4]}`).join('\n'), /line 5: .*U\+200B/],
    [
      'typographic dashes',
      secretFile.replaceAll('--', '\u2014').replaceAll('\u2014-', '\u2014'),
      'dashes',
    ],
    ['another footer', secretFile.replace('END AIGIS-ENC-2', 'END AIGIS-ENC-3'), 'ends as'],
    ['another KEM in its label', publicFile.replaceAll('ENC-2', 'ENC-3'), 'mislabelled'],
    ['base64 in its label', `-----BEGIN ${'A'.repeat(43)}-----`, 'no whole'],
    ['two keys', publicFile + secretFile, '2 keys'],
    ['UTF-16LE', Buffer.from(`\ufeff${secretFile}`, 'utf16le'), 'UTF-16'],
    ['UTF-16BE', Buffer.from(`\ufeff${secretFile}`, 'utf16le').swap16(), 'UTF-16'],
    ['UTF-16 read as UTF-8', Buffer.from(secretFile, 'utf16le').toString(), 'UTF-16'],
    ['a raw key', pair.secretKey, 'raw key'],
    ['RSA in PKCS#1', rsa.privateKey.export({ type: 'pkcs1', format: 'pem' }), '"RSA PRIVATE KEY"'],
    [
      'RSA in PKCS#8',
      rsa.privateKey.export({ type: 'pkcs8', format: 'pem' }),
      /"PRIVATE KEY".*RSA/,
    ],
    ['public RSA', rsa.publicKey.export({ type: 'pkcs1', format: 'pem' }), '"RSA PUBLIC KEY"'],
    ['over 64 KiB', secretFile.padStart(65537), '64 KiB'],
    ['two lines exchanged', lines.with(3, lines[4]).with(4, lines[3]).join('\n'), 'checksum'],
    ['relabelled', publicFile.replaceAll('ENC-2', 'ENC-2-SM3'), 'checksum'],
    ['hex', Buffer.from(pair.publicKey).toString('hex'), 'hex'],
    ['hex with 0x', `0x${Buffer.from(pair.publicKey).toString('hex')}`, 'hex'],
    ['a path', 'keys/server.pub', 'path'],
    ['100 MB', new Uint8Array(1e8), '64 KiB'],
  ];
  it.each(cases)('%s', (_, file, message) => {
    expectFailure(() => decodeKey(file), 'INVALID_KEY_FILE', message);
  });

  it('the other type of key, or another KEM', () => {
    const refuses = (file, expected, message) =>
      expectFailure(() => decodeKey(file, expected), 'INVALID_KEY_FILE', message);
    refuses(publicFile, { type: 'secret' }, 'a public key, where a secret key is needed');
    refuses(secretFile, { type: 'public' }, 'a secret key, where a public key is needed');
    refuses(publicFile, { kem: aigisEnc2Sm3 }, 'for Aigis-enc-2, not for Aigis-enc-2-SM3');
    expectFailure(() => decodeKey(publicFile.replaceAll('ENC-2', 'ENC-9')), 'UNKNOWN_KEM', 'ENC-9');
  });

  it('a secret key that is damaged, or belongs to a KEM of the same size', () => {
    const relabelled = withNoChecksum(aigisEnc2Sm3, 'secret', pair.secretKey);
    const damaged = withNoChecksum(aigis768, 'secret', pair.secretKey.slice().fill(1, 99, 147));
    expectFailure(() => decodeKey(relabelled), 'INVALID_SECRET_KEY', /Aigis-enc-2(?!-)/);
    expectFailure(() => decodeKey(damaged), 'INVALID_SECRET_KEY');
    expectFailure(() => encodeKey(aigisEnc2Sm3, pair.secretKey), 'INVALID_SECRET_KEY');
  });

  it('a wrong argument', () => {
    expectFailure(() => decodeKey(undefined), 'INVALID_TYPE', 'undefined');
    expectFailure(() => decodeKey(publicFile, { kem: 'Aigis-enc-2' }), 'INVALID_TYPE', 'getKem');
    expectFailure(() => decodeKey(publicFile, { type: 'private' }), 'INVALID_ARGUMENT', 'secret');
    expectFailure(() => encodeKey('Aigis-enc-2', pair.publicKey), 'INVALID_TYPE', 'getKem');
    expectFailure(() => encodeKey(aigis768, pair), 'INVALID_TYPE', 'key');
    expectFailure(() => encodeKey(aigis768X25519, pair.publicKey), 'INVALID_LENGTH', '928');
  });
});

it('refuses an expectation that it would otherwise ignore, but works in a map', () => {
  const text = encodeKey(aigis768, aigis768.keygen().publicKey);
  for (const bare of ['secret', aigis768]) {
    expectFailure(() => decodeKey(text, bare), 'INVALID_ARGUMENT', '{ kem: aigis768,');
  }
  expect([text, text].map(decodeKey).map(({ type }) => type)).toEqual(['public', 'public']);
});

it('passes over the keys of KEMs that it does not know', () => {
  const foreign = publicFile.replaceAll('AIGIS-ENC-2', 'ML-KEM-768');
  for (const expected of [{ kem: aigis768, type: 'public' }, { type: 'public' }, undefined]) {
    expect(decodeKey(foreign + publicFile, expected).key).toEqual(pair.publicKey);
  }
});

it.each([decodeKey, decodeKeys])('%o refuses an option that it does not know', (decode) => {
  const expected = { fingerPrint: fingerprint(aigis768, aigis768.keygen().publicKey) };
  expectFailure(() => decode(publicFile, expected), 'INVALID_ARGUMENT', 'fingerPrint');
  expectFailure(() => decode(publicFile, [aigis768]), 'INVALID_TYPE', 'expected');
});

it('does not ask bytes for their length, and leaves them as they were', () => {
  const bytes = Object.defineProperty(Buffer.from(secretFile), 'length', { value: 0 });
  expect(decodeKey(bytes).key).toEqual(pair.secretKey);
  expect(decodeKey(bytes).key).toEqual(pair.secretKey);
});

describe('a fingerprint', () => {
  const wanted = { fingerprint: fingerprint(aigis768, pair.publicKey) };

  it.each(vectors.fingerprints)('matches the vector for $kem', (vector) => {
    const kem = kemNamed(vector.kem);
    const { publicKey } = kem.keygen(Buffer.from(vector.seed, 'hex'));
    expect(fingerprint(kem, publicKey)).toBe(vector.fingerprint);
  });

  it('picks a key from a file, and refuses any other', () => {
    const other = encodeKey(aigis768, aigis768.keygen().publicKey);
    expect(decodeKey(other + publicFile, wanted).key).toEqual(pair.publicKey);
    expect(decodeKey(secretFile, wanted).key).toEqual(pair.secretKey);
    for (const file of [other, encodeKey(aigisEnc2Sm3, pair.publicKey)]) {
      expectFailure(() => decodeKey(file, wanted), 'INVALID_KEY_FILE', 'fingerprint is SHA256:');
    }
  });

  it('must match in every character, and in its case', () => {
    for (let at = 'SHA256:'.length; at < wanted.fingerprint.length; at++) {
      const old = wanted.fingerprint[at];
      const otherCase = old === old.toLowerCase() ? old.toUpperCase() : old.toLowerCase();
      const characters = [...wanted.fingerprint].with(at, otherCase === old ? 'A' : otherCase);
      for (const decode of [decodeKey, decodeKeys]) {
        const near = { fingerprint: characters.join('') };
        expectFailure(() => decode(publicFile, near), 'INVALID_KEY_FILE', wanted.fingerprint);
      }
    }
  });

  it('is never ignored for being malformed, and never made of a secret key', () => {
    for (const bad of ['', null, wanted.fingerprint.slice(0, -1)]) {
      expectFailure(() => decodeKey(publicFile, { fingerprint: bad }), 'INVALID_ARGUMENT');
    }
    expectFailure(() => fingerprint(aigis768, pair.secretKey), 'INVALID_LENGTH', 'secret key');
  });
});
