/** `encrypt`, `decrypt` and `inspect`: keys, options, damage and ranges. */
import { buffer, text } from 'node:stream/consumers';
import * as age from 'age-encryption';
import { aigis768 } from 'aigis-kem';
import { ageRecipient, decrypt, encodeAgeIdentity, encrypt, inspect } from 'aigis-kem/age';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { decodeKey, encodeKey } from 'aigis-kem/keys';
import { describe, expect, it } from 'vitest';
import { locked } from '../cli/sandbox.ts';
import { expectFailure } from '../support/failure.ts';
import vectors from '../vectors/files.json' with { type: 'json' };
import {
  CHUNK,
  chunksAt,
  dataOf,
  drain,
  expectSame,
  open,
  pieces,
  publicKey,
  refusal,
  SEALED,
  seal,
  secretKey,
} from './support.ts';

const HI = Buffer.from('hi');
const DATA = dataOf(3 * CHUNK + 100);
const FILE = await seal(DATA);

it('opens the vector', async () => {
  const file = decrypt(Buffer.from(vectors.file, 'hex'), [Buffer.from(vectors.seed, 'hex')]);
  expect((await buffer(file)).toString('hex')).toBe(vectors.plaintext);
});

it.each([0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK, 16 * CHUNK, 33 * CHUNK + 1])(
  'takes %i bytes there and back, in arrays that own their buffers',
  async (length) => {
    const data = dataOf(length);
    for (const armor of [false, true]) {
      const file = await seal(data, { armor });
      expectSame(await open(pieces(file, length > 1 ? 70_001 : 1)), data);
      expect(await inspect(file)).toMatchObject({ armor, plaintextSize: length });
      for (const stream of [encrypt(data, [publicKey], { armor }), decrypt(file, [secretKey])]) {
        for await (const piece of stream) expect(piece.buffer.byteLength).toBe(piece.length);
      }
    }
  },
);

describe('keys', () => {
  it('are taken in every form, and each recipient counts once', async () => {
    const [keyFile, secretFile] = [encodeKey(kem, publicKey), encodeKey(kem, secretKey)];
    const list = `# team\r\n${ageRecipient(publicKey)}\r\n`;
    const file = await buffer(encrypt(HI, [publicKey, keyFile, decodeKey(keyFile), list]));
    expect((await inspect(file)).recipients).toEqual([{ kind: kem.name, count: 1 }]);
    for (const key of [secretFile, decodeKey(secretFile), encodeAgeIdentity(secretKey)]) {
      expect(await text(decrypt(file, [kem.keygen().secretKey, key]))).toBe('hi');
    }
  });

  it('may be age’s own post-quantum kind, beside ours', async () => {
    const identity = await age.generateHybridIdentity();
    const file = await buffer(encrypt(HI, [await age.identityToRecipient(identity), publicKey]));
    for (const key of [identity, secretKey]) expect(await text(decrypt(file, [key]))).toBe('hi');
    expect((await inspect(file)).recipients).toEqual([
      { kind: kem.name, count: 1 },
      { kind: 'MLKEM768-X25519', count: 1 },
    ]);
    await expect(text(decrypt(FILE, [identity]))).rejects.toMatchObject(
      refusal('DECRYPTION_FAILED', 'needs a key for Aigis768-X25519, not MLKEM768-X25519'),
    );
  });

  it('are copied at the call, so that the caller may wipe them at once', async () => {
    const [ours, theirs] = [secretKey.slice(), publicKey.slice()];
    const stream = decrypt(encrypt(HI, [theirs]), [ours]);
    for (const key of [ours, theirs]) key.fill(0);
    expect(await text(stream)).toBe('hi');
  });

  it('under a passphrase are opened with the one beside them, and only if need be', async () => {
    const key = await locked(encodeKey(kem, secretKey), 'sesame');
    const other = await locked(encodeKey(kem, kem.keygen().secretKey), 'another');
    expectSame(await buffer(decrypt(FILE, [other, key, { passphrase: 'sesame' }])), DATA);
    expectSame(await buffer(decrypt(FILE, [other, secretKey])), DATA);
    await expect(text(decrypt(FILE, [key]))).rejects.toThrow('Add { passphrase }');
  });

  it('that cannot serve are refused at once', async () => {
    const classical = await age.identityToRecipient(await age.generateIdentity());
    const plain = decodeKey(encodeKey(aigis768, aigis768.keygen().publicKey));
    const secret = decodeKey(encodeKey(kem, secretKey));
    for (const [recipients, code, message] of [
      [publicKey, 'INVALID_TYPE', 'must be an array'],
      [[], 'INVALID_ARGUMENT', 'is empty'],
      [[publicKey, undefined], 'INVALID_TYPE', 'recipients[1]'],
      [[classical], 'INVALID_PUBLIC_KEY', 'classical'],
      [[plain], 'INVALID_ARGUMENT', 'only the hybrids'],
      [[secret], 'INVALID_PUBLIC_KEY', 'public key is needed'],
      [[secretKey], 'INVALID_LENGTH', '928'],
      [[new Uint8Array(928)], 'INVALID_PUBLIC_KEY', 'low-order'],
      [[publicKey, { passphrase: 'x' }], 'INVALID_ARGUMENT', 'only recipient'],
      [[{ passphrase: '' }], 'INVALID_ARGUMENT', 'empty'],
      [[{ passphrase: undefined }], 'INVALID_TYPE', 'string'],
      [[{ passphrase: 'x', workFactor: 1 }], 'INVALID_ARGUMENT', 'workFactor'],
    ]) {
      expectFailure(() => encrypt(HI, recipients), code, message);
    }
  });
});

it('refuses an option that is unknown, or out of range', () => {
  expectFailure(() => seal(HI, { armour: true }), 'INVALID_ARGUMENT', 'armour');
  expectFailure(() => seal(HI, { armor: 'no' }), 'INVALID_TYPE', 'armor');
  for (const options of [{ length: 1 }, { start: -1 }, { end: 1.5 }, { start: 2, end: 1 }]) {
    expectFailure(() => open(FILE, options), 'INVALID_ARGUMENT');
  }
});

const at = chunksAt(FILE);
const [head, ...chunks] = [
  FILE.subarray(0, at),
  ...[0, 1, 2, 3].map((i) => FILE.subarray(at + i * SEALED, at + (i + 1) * SEALED)),
];
const ordered = (...order) => Buffer.concat([head, ...order.map((i) => chunks[i])]);
const flipped = (place) => Buffer.from(FILE.with(place, FILE[place] ^ 1));

it.each([
  ['cut after a chunk', ordered(0, 1), 2],
  ['cut after its header', head, 0],
  ['cut by a byte', FILE.subarray(0, -1), 3],
  ['extended', Buffer.concat([FILE, HI]), 3],
  ['extended by its last chunk', ordered(0, 1, 2, 3, 3), 3],
  ['reordered', ordered(0, 2, 1, 3), 1],
  ['without a chunk', ordered(0, 1, 3), 2],
  ['changed in a chunk', flipped(at + SEALED + 5), 1],
  ['changed in its nonce', flipped(at - 1), 0],
])('a file that is %s gives only authentic chunks, and no range', async (_, file, authentic) => {
  const { bytes, error } = await drain(decrypt(file, [secretKey]));
  expect(error).toMatchObject(refusal('DECRYPTION_FAILED', 'changed or cut short'));
  expectSame(bytes, DATA.subarray(0, authentic * CHUNK));
  const range = { start: CHUNK, end: CHUNK + 10 };
  expect(await drain(decrypt(file, [secretKey], range))).toMatchObject({
    bytes: { length: 0 },
    error: { code: 'DECRYPTION_FAILED' },
  });
  await expect(open(pieces(file), range)).rejects.toMatchObject({ code: 'DECRYPTION_FAILED' });
});

it('compares every byte of the header’s MAC', async () => {
  const file = (await seal(HI)).toString('latin1');
  const [, text] = /\n--- (.{43})\n/.exec(file);
  const mac = Buffer.from(text, 'base64');
  for (const [i, byte] of mac.entries()) {
    const wrong = Buffer.from(mac.with(i, byte ^ 1))
      .toString('base64')
      .replace('=', '');
    const changed = Buffer.from(file.replace(text, wrong), 'latin1');
    await expect(open(changed)).rejects.toThrow('fails its check');
  }
});

it('refuses a stanza that was added to the header', async () => {
  const file = FILE.toString('latin1').replace('\n--- ', '\n-> x\n\n--- ');
  await expect(open(Buffer.from(file, 'latin1'))).rejects.toThrow('fails its check');
});

describe('a range', () => {
  it('is what slice would give, from any source', async () => {
    const armored = await seal(DATA, { armor: true });
    const places = [0, 1, CHUNK - 1, CHUNK, 3 * CHUNK, DATA.length, DATA.length + 1];
    for (const start of places) {
      for (const end of [...places.filter((end) => end >= start), undefined]) {
        for (const source of [FILE, new Blob([FILE]), new Blob([armored]), pieces(FILE)]) {
          expectSame(await open(source, { start, end }), DATA.subarray(start, end));
        }
      }
    }
    expect(await open(await seal(new Uint8Array(0)), { end: 5 })).toHaveLength(0);
  });

  it('reads of a Blob only the header, its own chunks and the last', async () => {
    const data = dataOf(40 * CHUNK);
    let read = 0;
    class Counted extends Blob {
      stream = undefined;
      slice(start, end) {
        read += end - start;
        return super.slice(start, end);
      }
    }
    const range = { start: 20 * CHUNK - 1, end: 21 * CHUNK };
    const part = await open(new Counted([await seal(data)]), range);
    expectSame(part, data.subarray(range.start, range.end));
    expect(read).toBe(2 ** 14 + 3 * SEALED);
  });
});

describe('a header', () => {
  const START = 'age-encryption.org/v1\n';

  async function* endless(start: string, piece: string) {
    yield Buffer.from(start);
    for (;;) yield Buffer.from(piece.repeat(CHUNK / piece.length));
  }

  it.each([
    [START, 'A', 'header is too large'],
    [START, '-> a b\n\n', 'header is too large'],
    [`${START}-> a\n`, `${'A'.repeat(64)}\n`, 'header is too large'],
    [START, '\n', 'malformed'],
    ['', 'A', 'not an age file'],
    ['', '\n', 'not an age file'],
    ['', '\0', 'not an age file'],
    ['-----BEGIN AGE ENCRYPTED FILE-----', '\n', 'white space'],
    ['-----BEGIN AGE ENCRYPTED FILE-----', '-', 'armor'],
  ])('is not read for ever, after %j and then endless %j', async (start, piece, message) => {
    await expect(open(endless(start, piece))).rejects.toThrow(message);
  });

  it('may have 1,024 recipients or 2.5 MiB, and no more', async () => {
    const end = `--- ${'A'.repeat(43)}\n`;
    const check = (stanzas) => inspect(Buffer.from(START + stanzas + end + 'A'.repeat(32)));
    const long = (extra) => `${'-> '.padEnd(2.5 * 2 ** 20 - 72 + extra, 'a')}\n\n`;
    for (const [fits, over] of [
      ['-> a\n\n'.repeat(1024), '-> a\n\n'.repeat(1025)],
      [long(0), long(1)],
    ]) {
      await expect(check(fits)).resolves.toMatchObject({ plaintextSize: 0 });
      await expect(check(over)).rejects.toMatchObject(refusal('INVALID_LENGTH', 'too large'));
    }
    const many = Array.from({ length: 1025 }, () => kem.keygen().publicKey);
    expectFailure(() => encrypt(HI, many), 'INVALID_LENGTH', '1024 recipients, not 1025');
  });

  it('with a low-order X25519 stanza has our code, and not WebCrypto’s', async () => {
    const zeros = 'A'.repeat(43);
    const file = `${START}-> X25519 ${zeros}\n${zeros}\n--- ${zeros}\n${'A'.repeat(32)}`;
    const stream = decrypt(Buffer.from(file), [await age.generateIdentity()]);
    await expect(text(stream)).rejects.toMatchObject(refusal('DECRYPTION_FAILED', 'malformed'));
  });
});
