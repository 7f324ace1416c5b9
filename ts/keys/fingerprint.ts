import { checkKem, copyArgument } from '../kem/arguments.ts';
import { AigisError } from '../shared/errors.ts';
import type { KemInfo } from '../shared/types.ts';
import { labelledHash, toBase64 } from './pem.ts';
import type { ListedKey } from './types.ts';

function digest(name: string, publicKey: Uint8Array): string {
  return `SHA256:${toBase64(labelledHash(name, publicKey)).replace('=', '')}`;
}

/** A short name for a public key, "SHA256:…", for two people to compare. It covers the KEM too. */
export function fingerprint(kem: KemInfo, publicKey: Uint8Array): string {
  checkKem(kem);
  if (/[^ -~]/.test(kem.name)) {
    throw new AigisError('INVALID_ARGUMENT', "A KEM's name must be printable ASCII.");
  }
  return digest(kem.name, copyArgument(kem, 'publicKey', publicKey));
}

/** Needs a public key, or a secret key of one of our KEMs. */
export function fingerprintOf(listed: ListedKey): string {
  if (!listed.kem) return digest(listed.name, listed.key);
  const { kem, type, key } = listed;
  return digest(kem.name, type === 'secret' ? kem.getPublicKey(key) : key);
}
