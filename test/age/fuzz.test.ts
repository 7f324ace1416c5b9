/** The readers of headers, armor and payloads, against damage and against `age-encryption`. */
import { buffer } from 'node:stream/consumers';
import { Decrypter, Encrypter } from 'age-encryption';
import { ageIdentity, ageRecipient, decrypt } from 'aigis-kem/age';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FUZZ_TIMEOUT, fuzzRun } from '../support/fuzz.ts';
import { CHUNK, dataOf, drain, expectSame, pieces, publicKey, seal, secretKey } from './support.ts';

const INSERTS = ['\n', '\r', ' ', '-', '=', '>', 'A', '\0', '\xff', '-> x\n\n', '--- '];
const edits = fc.array(
  fc.record({
    place: fc.nat(),
    isFromEnd: fc.boolean(),
    removed: fc.constantFrom(0, 0, 1, 2, 16, 65, CHUNK + 16, 2 ** 30),
    added: fc.constantFrom('', ...INSERTS),
  }),
  { maxLength: 3 },
);

function edited(file: Buffer, changes) {
  let text = file.toString('latin1');
  for (const { place, isFromEnd, removed, added } of changes) {
    const at = isFromEnd ? Math.max(text.length - (place % 150), 0) : place % (text.length + 1);
    text = text.slice(0, at) + added + text.slice(at + removed);
  }
  return Buffer.from(text, 'latin1');
}

/** Gives whether it opens, having seen that whatever came out was authentic. */
async function opens(file: Buffer, data: Buffer, pieceSize: number) {
  const { bytes, error } = await drain(decrypt(pieces(file, pieceSize), [secretKey]));
  if (error) expect(error.name).toBe('AigisError');
  expectSame(bytes, error ? data.subarray(0, bytes.length) : data);
  return !error;
}

function reference(file: Buffer) {
  const decrypter = new Decrypter();
  decrypter.addIdentity(ageIdentity(secretKey));
  return decrypter.decrypt(new Uint8Array(file)).then(Buffer.from, () => undefined);
}

const fuzz = (name, runs, property) =>
  it(name, () => fc.assert(property, fuzzRun(runs)), FUZZ_TIMEOUT);

const word = fc.stringMatching(/^[!-~]{1,9}$/);
const stanza = fc.record({
  args: fc.array(word, { minLength: 1, maxLength: 3 }),
  body: fc.constantFrom(0, 1, 47, 48, 49, 96).map((length) => new Uint8Array(dataOf(length))),
});

fuzz(
  'a header opens just when it does in age-encryption',
  150,
  fc.asyncProperty(fc.array(stanza), edits, fc.nat(300), async (stanzas, changes, size) => {
    const encrypter = new Encrypter();
    encrypter.addRecipient({ wrapFileKey: () => stanzas });
    encrypter.addRecipient(ageRecipient(publicKey));
    const data = dataOf(5);
    const file = edited(Buffer.from(await encrypter.encrypt(data)), changes);
    expect(await opens(file, data, size + 9)).toBe((await reference(file)) !== undefined);
  }),
);

const length = fc.tuple(fc.nat(2), fc.nat(2)).map(([n, d]) => Math.max(n * CHUNK + d - 1, 0));

fuzz(
  'a payload opens just when it is unchanged, as in age-encryption',
  60,
  fc.asyncProperty(length, edits, fc.nat(3 * CHUNK), async (length, changes, size) => {
    const data = dataOf(length);
    const whole = await seal(pieces(data, size + 999));
    const file = edited(whole, changes);
    expect(await opens(file, data, size + 999)).toBe(file.equals(whole));
    expect((await reference(file))?.equals(data) ?? false).toBe(file.equals(whole));
  }),
);

fuzz(
  'armor opens or not whatever pieces it comes in, and only with its base64 whole',
  200,
  fc.asyncProperty(fc.nat(100), edits, fc.nat(200), async (length, changes, size) => {
    const data = dataOf(length);
    const whole = await seal(data, { armor: true });
    const file = edited(whole, changes);
    const isOpen = await opens(file, data, size + 5);
    expect(await opens(file, data, CHUNK)).toBe(isOpen);
    // A greeting is text, so with a NUL it is some other file.
    const start = file.indexOf(whole);
    if (start >= 0) expect(isOpen).toBe(!file.subarray(0, start).includes(0));
    const squeezed = (bytes) => bytes.toString('latin1').replace(/[\s>]/g, '');
    if (isOpen) expect(squeezed(file)).toContain(squeezed(whole));
  }),
);

const place = fc.nat(3 * CHUNK);

fuzz(
  'a range of a damaged file is right, or is an error',
  100,
  fc.asyncProperty(length, edits, place, place, async (length, changes, start, count) => {
    const data = dataOf(length);
    const whole = await seal(data);
    const file = edited(whole, changes);
    const part = await buffer(decrypt(file, [secretKey], { start, end: start + count })).catch(
      (error) => expect([error.name, file.equals(whole)]).toEqual(['AigisError', false]),
    );
    if (!Buffer.isBuffer(part)) return;
    expectSame(part, data.subarray(start, start + count));
    expect(file.length).toBe(whole.length);
  }),
);
