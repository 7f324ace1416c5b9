/** What a caller expects of a key file. */
import { checkKem } from '../kem/arguments.ts';
import { AigisError } from '../shared/errors.ts';
import { checkOptions } from '../shared/options.ts';
import type { KemInfo } from '../shared/types.ts';
import type { KeyType } from './types.ts';

/** What a key file must hold. Any other key is then an error that says what was found. */
export interface ExpectedKey {
  kem?: KemInfo;
  type?: KeyType;
  /** Of the public key, or of a secret key's public key. */
  fingerprint?: string;
}

const FINGERPRINT = /^SHA256:[A-Za-z0-9+/]{43}$/;

function refuse(message: string): never {
  throw new AigisError('INVALID_ARGUMENT', message);
}

function checkFingerprint(text: unknown): string {
  if (typeof text === 'string' && FINGERPRINT.test(text.trim())) return text.trim();
  return refuse('A fingerprint is a string: "SHA256:" and 43 characters of base64.');
}

export function readExpected(expected: ExpectedKey | undefined): ExpectedKey {
  // `texts.map(decodeKey)` passes an index, which expects nothing.
  if (expected === undefined || typeof expected === 'number') return {};
  if (typeof expected === 'string' || 'lengths' in Object(expected)) {
    refuse("Say what to expect in an object, such as { kem: aigis768, type: 'secret' }.");
  }
  checkOptions(expected, ['kem', 'type', 'fingerprint'], 'expected');
  const { kem, type, fingerprint } = expected;
  if (kem !== undefined) checkKem(kem);
  if (type !== undefined && type !== 'public' && type !== 'secret') {
    refuse("A key's type is 'public' or 'secret'.");
  }
  return {
    kem,
    type,
    fingerprint: fingerprint === undefined ? undefined : checkFingerprint(fingerprint),
  };
}
