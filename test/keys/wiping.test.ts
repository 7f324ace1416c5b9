import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { decodeKey, encodeKey } from 'aigis-kem/keys';
import { expect, it } from 'vitest';
import { arraysMadeBy } from '../api/arrays.ts';
import { hex } from '../support/bytes.ts';
import { expectFailure } from '../support/failure.ts';
import { ageText, pairOf, toBech32 } from './support.ts';

const [, secret] = pairOf(kem, 'wiping');
const [file, identity] = [encodeKey(kem, secret.key), ageText(secret)];
const later = toBech32('age-plugin-aigis-', [200, ...secret.key]).toUpperCase();

it.each([
  ['writing a key file', () => encodeKey(kem, secret.key)],
  ['reading a key file', () => decodeKey(file).key.fill(0)],
  ['reading an identity', () => decodeKey(identity).key.fill(0)],
  [
    'refusing a key of the wrong type',
    () => expectFailure(() => decodeKey(file, { type: 'public' }), 'INVALID_KEY_FILE'),
  ],
  [
    'refusing a key file for its checksum',
    () => expectFailure(() => decodeKey(file.replace(/.\n-/, '/\n-')), 'INVALID_KEY_FILE'),
  ],
  [
    "refusing a later release's identity",
    () => expectFailure(() => decodeKey(later), 'INVALID_SECRET_KEY', 'this release'),
  ],
])('%s leaves the secret key in no array', (_, call) => {
  const arrays = arraysMadeBy(call);
  expect(arrays.length).toBeGreaterThan(0);
  expect(hex(arrays)).not.toContain(hex(secret.key));
});
