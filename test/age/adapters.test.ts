import { createHash } from 'node:crypto';
import { inspect } from 'node:util';
import { Decrypter, Encrypter, generateIdentity, identityToRecipient } from 'age-encryption';
import { aigis768 } from 'aigis-kem';
import { type AgeIdentity, ageIdentity, ageRecipient, encodeAgeIdentity } from 'aigis-kem/age';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { expect, it } from 'vitest';
import { arraysMadeBy } from '../api/arrays.ts';
import { bytesOf, hex } from '../support/bytes.ts';
import { expectFailure, messageOf } from '../support/failure.ts';
import vectors from '../vectors/files.json' with { type: 'json' };

const { publicKey, secretKey } = kem.keygen(Buffer.from(vectors.seed, 'hex'));
const identity = encodeAgeIdentity(secretKey);
const fileKey = bytesOf('file key', 16);
const [stanza] = ageRecipient(publicKey).wrapFileKey(fileKey);

function decrypt(key, file) {
  const decrypter = new Decrypter();
  decrypter.addIdentity(ageIdentity(key));
  return decrypter.decrypt(file);
}

it('matches the vectors', async () => {
  expect(String(ageRecipient(publicKey))).toBe(vectors.recipient);
  expect(createHash('sha256').update(identity).digest('hex')).toBe(vectors.identitySha256);
  for (const key of [secretKey, identity]) {
    expect(hex(await decrypt(key, Buffer.from(vectors.file, 'hex')))).toBe(vectors.plaintext);
  }
});

it('encrypts to several recipients, and to nobody else', async () => {
  const other = kem.keygen();
  const encrypter = new Encrypter();
  encrypter.addRecipient(ageRecipient(`${vectors.recipient}\n`));
  encrypter.addRecipient(ageRecipient(other.publicKey));
  const file = await encrypter.encrypt(fileKey);
  for (const key of [secretKey, other.secretKey]) expect(await decrypt(key, file)).toEqual(fileKey);
  await expect(decrypt(kem.keygen().secretKey, file)).rejects.toThrow('no identity matched');
});

it('passes over stanzas of other types, and those that do not open', () => {
  const unopened = [
    { args: ['X25519', 'x'], body: new Uint8Array(32) },
    { ...stanza, body: stanza.body.with(0, 2) },
    { ...stanza, body: new Uint8Array(1057).with(0, 1) },
  ];
  expect(ageIdentity(secretKey).unwrapFileKey(unopened)).toBeNull();
  expect(ageIdentity(secretKey).unwrapFileKey([...unopened, stanza])).toEqual(fileKey);
});

it('refuses a malformed stanza, even after one that opens', () => {
  for (const change of [{ args: [...stanza.args, 'x'] }, { body: stanza.body.subarray(1) }]) {
    const stanzas = [stanza, { ...stanza, ...change }];
    expectFailure(
      () => ageIdentity(secretKey).unwrapFileKey(stanzas),
      'DECRYPTION_FAILED',
      'malformed',
    );
  }
});

it('keeps its own copy of a key, prints none of it, and wipes it', () => {
  const copy = secretKey.slice();
  let holder: AgeIdentity;
  const copies = arraysMadeBy(() => {
    holder = ageIdentity(copy);
  });
  copy.fill(0);
  expect(holder.unwrapFileKey([stanza])).toEqual(fileKey);
  expect(`${holder} ${JSON.stringify(holder)} ${inspect(holder)}`).not.toMatch(/\d/);
  expect(hex(copies)).toContain(hex(secretKey));
  holder.clean();
  expect(hex(copies)).toMatch(/^[0 ]+$/);
  expectFailure(() => holder.unwrapFileKey([stanza]), 'KEY_CLEANED');
});

it('refuses any one mistyped character, and quotes no secret', () => {
  const typo = (text, at, one, two) =>
    text.slice(0, at) + (text[at] === one ? two : one) + text.slice(at + 1);
  for (let at = 0; at < identity.length; at++) {
    const message = messageOf('INVALID_SECRET_KEY', () =>
      ageIdentity(typo(identity, at, 'Q', 'P')),
    );
    expect(message).toContain('mistyped');
    expect(message).not.toMatch(/[A-Z0-9]{8}/);
  }
  for (let at = 0; at < vectors.recipient.length; at += 7) {
    const text = typo(vectors.recipient, at, 'q', 'p');
    expectFailure(() => ageRecipient(text), 'INVALID_PUBLIC_KEY', 'mistyped');
  }
  expectFailure(() => ageIdentity(typo(identity, 29, 'O')), 'INVALID_SECRET_KEY', '30 is "O"');
});

it('says why another kind of key is refused', async () => {
  const classical = await identityToRecipient(await generateIdentity());
  expectFailure(() => ageRecipient(classical), 'INVALID_PUBLIC_KEY', 'classical');
  expectFailure(() => ageRecipient(identity), 'INVALID_PUBLIC_KEY', 'holds a secret key');
  expectFailure(() => ageIdentity(vectors.recipient), 'INVALID_SECRET_KEY', 'holds a public key');
  expectFailure(() => ageRecipient(aigis768.keygen().publicKey), 'INVALID_LENGTH', 'Aigis-enc-2');
  expectFailure(() => ageRecipient(new Uint8Array(928)), 'INVALID_PUBLIC_KEY', 'low-order');
  expectFailure(() => ageIdentity(undefined), 'INVALID_TYPE');
});
