/** The suite of a KEM's sessions. */

import sha256Module from '#wasm/sha256';
import { chacha20poly1305 } from 'aigis-kem/ciphers';
import { kemBackend } from '#host';
import { Digest, noiseHash } from './digest.ts';
import { ownSuite } from './own.ts';
import type { NoiseSuite } from './types.ts';

const STANDARD: NoiseSuite = {
  noiseName: 'ChaChaPoly_SHA256',
  cipher: chacha20poly1305,
  keyBytes: 32,
  littleEndian: true,
  rekeyInterval: Number.POSITIVE_INFINITY,
  ...noiseHash(kemBackend(sha256Module), Digest.sha256),
};

export function suiteOf(kem: { readonly name?: string }): NoiseSuite {
  return ownSuite(kem) ?? STANDARD;
}
