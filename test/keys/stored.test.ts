import { ageRecipient, encodeAgeIdentity } from 'aigis-kem/age';
import { decodeKey, encodeKey, fingerprint } from 'aigis-kem/keys';
import { expect, it } from 'vitest';
import { sha256 } from '../support/bytes.ts';
import frozen from '../vectors/frozen/0.3.0-keys.json' with { type: 'json' };
import suites from '../vectors/suites.json' with { type: 'json' };
import { kemNamed } from './support.ts';

it.each(frozen)('reads the stored keys of $kem, in every form', (stored) => {
  const secret = decodeKey(stored.secretKeyFile);
  const { kem } = secret;
  const key = kem.getPublicKey(secret.key);
  expect([kem.name, fingerprint(kem, key)]).toEqual([stored.kem, stored.fingerprint]);
  expect(decodeKey(stored.publicKeyFile)).toEqual({ kem, type: 'public', key });
  expect(encodeKey(kem, secret.key)).toBe(stored.secretKeyFile);
  if (!stored.identityFile) return;
  expect(decodeKey(stored.identityFile)).toEqual(secret);
  expect(decodeKey(stored.recipientFile)).toEqual({ kem, type: 'public', key });
});

it.each(suites.files)('writes the vector’s recipient and identity for $kem', (vector) => {
  const kem = kemNamed(vector.kem);
  const { publicKey, secretKey } = kem.keygen(Buffer.from(vector.seed, 'hex'));
  const recipient = ageRecipient(encodeKey(kem, publicKey));
  const identity = encodeAgeIdentity(decodeKey(encodeKey(kem, secretKey)));
  expect([sha256(`${recipient}`), sha256(identity)]).toEqual([
    vector.recipientSha256,
    vector.identitySha256,
  ]);
});
