/** The hybrids and the ten KEMs by name, for key files and the command. */
import { getKem, kems } from 'aigis-kem';
import { HYBRIDS, hybridNamed } from '../hybrid/all.ts';
import { HYBRID_TABLE } from '../hybrid/table.ts';
import { fold } from '../kem/names.ts';
import type { Kem } from '../shared/types.ts';

/** A function, so that a bundle which never calls it has no KEM in it. */
export function allKems(): readonly Kem[] {
  return [...HYBRIDS, ...kems];
}

/** Like `getKem`, and knows the hybrids too. */
export function findKem(name: string): Kem {
  const row = HYBRID_TABLE.find((row) => fold(row.name) === fold(name));
  return row ? hybridNamed(row.name) : getKem(name);
}
