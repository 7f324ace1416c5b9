import { describe } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import { KEM_TABLE } from './table.ts';

const ALIASES = new Map([
  ['aigis768', 'aigisenc2'],
  ['aigisenc768', 'aigisenc2'],
  ['aigisenc768sm3', 'aigisenc2sm3'],
  ['aigis768tntt', 'aigisenc768tntt'],
]);

/** No name is this long, and a longer string may be a key in the wrong argument. */
const MAX_SHOWN = 31;

export function fold(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, '');
}

/** A KEM's row in the table, by its name or its export's, ignoring case, `-` and `_`. */
export function findKemId(name: unknown): number {
  const folded = typeof name === 'string' ? fold(name) : '';
  const wanted = ALIASES.get(folded) ?? folded;
  const id = KEM_TABLE.findIndex((row) => fold(row.name) === wanted);
  if (id >= 0) return id;

  const showable = typeof name === 'string' && name.length <= MAX_SHOWN;
  const shown = showable ? JSON.stringify(name) : `(${describe(name)})`;
  const choices = KEM_TABLE.map((row) => row.name).join(', ');
  const isHybrid = /(x25519|sm2|^hybrid)$/.test(folded);
  const advice = isHybrid ? " The hybrids are a separate import, 'aigis-kem/hybrid'." : '';
  throw new AigisError('UNKNOWN_KEM', `Unknown KEM ${shown}. Choose from ${choices}.${advice}`);
}
