import { describe } from './bytes.ts';
import { AigisError } from './errors.ts';
import type { KemInfo } from './types.ts';

/** Throws unless `kem` is a KEM, for the functions that take one as their first argument. */
export function checkKem(kem: KemInfo): void {
  if (typeof kem?.lengths === 'object') return;
  const hint = typeof kem === 'string' ? ' Look a name up with getKem(name).' : '';
  throw new AigisError(
    'INVALID_TYPE',
    `kem must be a KEM such as aigis768, not ${describe(kem)}.${hint}`,
  );
}
