/** The suite of Aigis768-SM2: SM3 and SM4-GCM alone. */
import { aead, type Load } from '../ciphers/api.ts';
import { SM4_GCM } from '../ciphers/table.ts';
import type { Engine } from '../kem/engine.ts';
import type { Loaded } from '../shared/choose.ts';
import { Digest, noiseHash } from './digest.ts';
import type { WholeSuite } from './types.ts';

export function smSuite(sm3: () => Loaded<Engine>, sm4: Load): Omit<WholeSuite, 'kdf'> {
  return {
    version: 2,
    noiseName: 'SM4GCM_SM3',
    cipher: aead(SM4_GCM, sm4),
    keyBytes: 16,
    littleEndian: false,
    // GCM limits what one key may protect.
    rekeyInterval: 65_536,
    ...noiseHash(sm3, Digest.sm3),
  };
}
