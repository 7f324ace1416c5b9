/** The suite that a KEM brings with it, if it does not use the standard one. */
import { hybridNamed } from '../hybrid/all.ts';
import type { HybridInternal } from '../hybrid/kem.ts';
import { hybridRow } from '../hybrid/table.ts';
import { internalOf } from '../shared/internal.ts';
import type { WholeSuite } from './types.ts';

/** It goes by the name, so that a wrapper around a hybrid has the same suite as the hybrid. */
export function ownSuite({ name = '' }: { readonly name?: string }): WholeSuite | undefined {
  return hybridRow(name) && internalOf<HybridInternal>(hybridNamed(name)).suite;
}
