/** `aigis-kem/keys`: keys as text that names their KEM, since raw keys of different KEMs look alike. */
import { checkKem } from './kem/arguments.ts';
import { type ExpectedKey, readExpected } from './keys/expected.ts';
import { fingerprint } from './keys/fingerprint.ts';
import { everyKey, oneKey } from './keys/lists.ts';
import { allKems, findKem } from './keys/lookup.ts';
import { encodeKeyFile } from './keys/pem.ts';
import { readEntries } from './keys/reader.ts';
import { MAX_KEY_FILE, MAX_KEY_LIST } from './keys/text.ts';
import type { DecodedKey, KeyType } from './keys/types.ts';
import { copyBytes } from './shared/bytes.ts';
import { AigisError } from './shared/errors.ts';
import type { Bytes, Kem, KemInfo } from './shared/types.ts';

export { type DecodedKey, type ExpectedKey, fingerprint, type KeyType };

function typeOf(kem: Kem, { length }: Bytes): KeyType {
  const { publicKey, secretKey } = kem.lengths;
  if (length === publicKey) return 'public';
  if (length === secretKey) return 'secret';
  const message = `key must be ${publicKey} bytes (public) or ${secretKey} (secret) for ${kem.name}, not ${length}.`;
  throw new AigisError('INVALID_LENGTH', message);
}

/** A public or secret key as a key file, with a checksum. A secret key is checked first. */
export function encodeKey(kem: KemInfo, key: Uint8Array): string {
  checkKem(kem);
  const known = findKem(kem.name);
  const copy = copyBytes(key, 'key');
  try {
    return encodeKeyFile({ kem: known, type: typeOf(known, copy), key: copy });
  } finally {
    copy.fill(0);
  }
}

/** Every key in a text of at most 4 MiB, in order: key files and age's forms, with comments. */
export function decodeKeys(text: string | Uint8Array, expected?: ExpectedKey): DecodedKey[] {
  return everyKey(readEntries(text, allKems(), MAX_KEY_LIST), readExpected(expected));
}

/** The one key that fits `expected`, in a text of at most 64 KiB. */
export function decodeKey(text: string | Uint8Array, expected?: ExpectedKey): DecodedKey {
  return oneKey(readEntries(text, allKems(), MAX_KEY_FILE), readExpected(expected));
}
