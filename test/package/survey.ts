/** Everything that an addon computes, for programs that run beside an installed package. */
import { createHash } from 'node:crypto';
import { aigis768, backend, kems } from 'aigis-kem';
import * as ciphers from 'aigis-kem/ciphers';
import { checkVectors } from '../support/vectors.ts';

const NONCE_BYTES = new Map([
  [ciphers.chacha20poly1305, 12],
  [ciphers.xsalsa20poly1305, 24],
  [ciphers.gcm, 12],
  [ciphers.gcmsiv, 12],
  [ciphers.kuznyechikMgm, 16],
]);

/** The ciphers' own tests hold the local build to their vectors, so its digest is the standard. */
export function cipherDigest() {
  const hash = createHash('sha256');
  const bytes = (length: number) => Uint8Array.from({ length }, (_, i) => 7 * i + 1);
  for (const [create, nonceBytes] of NONCE_BYTES) {
    for (const length of [1, 63, 64, 1000, 70_001]) {
      const cipher = create(bytes(32), bytes(nonceBytes));
      const sealed = cipher.encrypt(bytes(length));
      hash.update(sealed).update(cipher.decrypt(sealed));
    }
  }
  return hash.digest('hex');
}

export function survey() {
  return {
    platform: process.platform,
    backends: [backend().name, ciphers.backend().name],
    kems: kems.length,
    failures: kems.flatMap((kem) => checkVectors(kem).failures),
    distinctKeys: new Set(aigis768.keygenMany(3).map(({ publicKey }) => `${publicKey}`)).size,
    ciphers: cipherDigest(),
  };
}
