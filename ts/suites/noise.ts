/** The suite of a KEM's sessions. */
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { chacha20poly1305 } from 'aigis-kem/ciphers';
import { ownSuite } from './own.ts';
import { HASH_BYTES, type NoiseSuite } from './types.ts';

const STANDARD: NoiseSuite = {
  noiseName: 'ChaChaPoly_SHA256',
  cipher: chacha20poly1305,
  keyBytes: 32,
  littleEndian: true,
  rekeyInterval: Number.POSITIVE_INFINITY,
  hash(output, ...parts) {
    const hasher = sha256.create();
    for (const part of parts) hasher.update(part);
    output.set(hasher.digest());
  },
  hkdf(chainingKey, input, ...outputs) {
    const all = hkdf(sha256, input, chainingKey, undefined, HASH_BYTES * outputs.length);
    for (const [i, output] of outputs.entries()) {
      output.set(all.subarray(HASH_BYTES * i, HASH_BYTES * (i + 1)));
    }
    all.fill(0);
  },
};

export function suiteOf(kem: { readonly name?: string }): NoiseSuite {
  return ownSuite(kem) ?? STANDARD;
}
