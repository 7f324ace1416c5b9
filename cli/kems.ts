/** `--kem`. */
import { allKems, findKem } from '../ts/keys/lookup.ts';
import type { Kem } from '../ts/shared/types.ts';
import { UsageError } from './command.ts';

export const ONLY_KEM = { type: 'string', value: 'NAME', help: 'One KEM (default: all)' } as const;

function knownKem(name: string): Kem | undefined {
  try {
    return findKem(name);
  } catch {
    return undefined;
  }
}

export function kemFlag(name: string, choices = allKems()): Kem {
  const names = choices.map((kem) => kem.name).join(', ');
  const kem = knownKem(name);
  if (!kem) throw new UsageError(`Unknown KEM "${name}". Choose from ${names}.`);
  if (choices.includes(kem)) return kem;
  throw new UsageError(`This command cannot use ${kem.name}. Choose from ${names}.`);
}

/** What `ONLY_KEM` leaves of `choices`. */
export function chosenKems(name: string | undefined, choices = allKems()): readonly Kem[] {
  return name === undefined ? choices : [kemFlag(name, choices)];
}
