/** The suite of a KEM's sealed messages. */
import { chacha20poly1305 } from 'aigis-kem/ciphers';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import type { HybridInternal } from '../hybrid/kem.ts';
import { internalOf } from '../shared/internal.ts';
import { ownSuite } from './own.ts';
import type { SealingSuite } from './types.ts';

const STANDARD: SealingSuite = {
  version: 1,
  cipher: chacha20poly1305,
  keyBytes: 32,
  // SHAKE256, by the core that the hybrid runs on.
  kdf: (label, secret) => internalOf<HybridInternal>(aigis768X25519).kdf(label, secret),
};

export function suiteOf(kem: { readonly name?: string }): SealingSuite {
  return ownSuite(kem) ?? STANDARD;
}
