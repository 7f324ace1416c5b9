/**
 * The hybrids, for code that learns from a key or a file which one it needs. Those on X25519 are
 * always here. Aigis768-SM2 is too, unless a bundler has dropped it because nothing else uses it.
 */
import { aigis768X25519, aigis1024X25519 } from 'aigis-kem/hybrid';
import { AigisError } from '../shared/errors.ts';
import { internalOf } from '../shared/internal.ts';
import type { Kem } from '../shared/types.ts';
import type { HybridInternal } from './kem.ts';

function madeWith(...kept: [Kem, Kem]): readonly Kem[] {
  return internalOf<HybridInternal>(kept[0]).all;
}

export const HYBRIDS: readonly Kem[] = /* @__PURE__ */ madeWith(aigis768X25519, aigis1024X25519);

/** The hybrid of a row of the table. */
export function hybridNamed(name: string): Kem {
  const hybrid = HYBRIDS.find((kem) => kem.name === name);
  if (hybrid) return hybrid;
  const message = `This bundle leaves ${name} out. Import it from 'aigis-kem/hybrid' and use it, as in decodeKey(text, { kem }).`;
  throw new AigisError('UNKNOWN_KEM', message);
}
