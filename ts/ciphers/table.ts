/** The ciphers, numbered as in native/ciphers/cipher.h. */
import { AigisError } from '../shared/errors.ts';

export const TAG_BYTES = 16;
/** The limit of a plaintext, and of associated data: 1 GiB. */
export const MAX_BYTES: number = 2 ** 30;

export interface CipherRow {
  readonly id: number;
  readonly name: string;
  readonly keyLengths: readonly number[];
  readonly nonceLength: number;
  /** NaCl's form: the tag comes first, and there is no associated data. */
  readonly secretbox?: boolean;
  checkNonce?(nonce: Uint8Array): void;
  checkMessage?(aadLength: number, textLength: number): void;
}

export const CHACHA20_POLY1305: CipherRow = {
  id: 0,
  name: 'ChaCha20-Poly1305',
  keyLengths: [32],
  nonceLength: 12,
};
export const XSALSA20_POLY1305: CipherRow = {
  id: 1,
  name: 'XSalsa20-Poly1305',
  keyLengths: [32],
  nonceLength: 24,
  secretbox: true,
};
export const AES_GCM: CipherRow = { id: 2, name: 'AES-GCM', keyLengths: [16, 32], nonceLength: 12 };
export const AES_GCM_SIV: CipherRow = {
  id: 3,
  name: 'AES-GCM-SIV',
  keyLengths: [16, 32],
  nonceLength: 12,
};

export const KUZNYECHIK_MGM: CipherRow = {
  id: 4,
  name: 'Kuznyechik-MGM',
  keyLengths: [32],
  nonceLength: 16,
  // MGM overwrites that bit, so two nonces that differed only there would be the same one.
  checkNonce([first = 0]): void {
    if (first < 0x80) return;
    const message =
      'A Kuznyechik-MGM nonce has 127 bits, so its first bit must be 0. Clear it with nonce[0] &= 0x7f.';
    throw new AigisError('INVALID_NONCE', message);
  },
  // RFC 9058 forbids it, because the tag would not depend on the nonce.
  checkMessage(aadLength, textLength): void {
    if (aadLength + textLength > 0) return;
    const message =
      'Kuznyechik-MGM cannot take an empty message with empty aad: one must have a byte.';
    throw new AigisError('INVALID_LENGTH', message);
  },
};

export const SM4_GCM: CipherRow = { id: 5, name: 'SM4-GCM', keyLengths: [16], nonceLength: 12 };
