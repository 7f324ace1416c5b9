import { bech32 } from '@scure/base';
import { AigisError, kems } from 'aigis-kem';
import { aigis768Sm2, aigis768X25519, aigis1024X25519 } from 'aigis-kem/hybrid';
import { decodeKeys } from 'aigis-kem/keys';
import { bytesOf } from '../support/bytes.ts';

export const HYBRIDS = [aigis768X25519, aigis1024X25519, aigis768Sm2];
export const ALL = [...HYBRIDS, ...kems];
export const kemNamed = (name: string) => ALL.find((kem) => kem.name === name);

/** The public key and then the secret one, as `decodeKey` gives them. */
export function pairOf(kem, label: string) {
  const { publicKey, secretKey } = kem.keygen(bytesOf(label + kem.name, kem.lengths.seed));
  return [
    { kem, type: 'public', key: publicKey },
    { kem, type: 'secret', key: secretKey },
  ];
}

export const isSame = (a, b) =>
  a.kem === b.kem && a.type === b.type && Buffer.compare(a.key, b.key) === 0;

/** Undefined for a refusal. */
export function keysOrNone(text: string, expected?) {
  try {
    return decodeKeys(text, expected);
  } catch (error) {
    if (!(error instanceof AigisError)) throw error;
  }
}

/** A key file as releases wrote it before there was a checksum. */
export function withNoChecksum(kem, type: string, key: Uint8Array) {
  const label = `${kem.name} ${type} key`.toUpperCase();
  const lines = btoa(String.fromCharCode(...key)).replace(/.{1,64}/g, '$&\n');
  return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
}

export const toBech32 = (prefix: string, data) =>
  bech32.encode(prefix, bech32.toWords(Uint8Array.from(data)), false);

const AGE_IDS = { 'Aigis768-X25519': [], 'Aigis1024-X25519': [1], 'Aigis768-SM2': [2] };

export function ageText({ kem, type, key }) {
  const data = [...AGE_IDS[kem.name], ...key];
  if (type === 'public') return toBech32('age1aigis', data);
  return toBech32('age-plugin-aigis-', data).toUpperCase();
}
