/** Builds an entry point's exports over the backend that it loads. */

import { type Loaded, once } from '../shared/choose.ts';
import type { BackendInfo, Kem } from '../shared/types.ts';
import { lengthsOf } from './arguments.ts';
import { createContext, methodsOf } from './create.ts';
import type { Engine } from './engine.ts';
import { findKemId } from './names.ts';
import { KEM_TABLE } from './table.ts';

/** Each is a KEM's export, and a name that `getKem` knows it by. */
const KEM_EXPORTS = [
  'aigis768',
  'aigisEnc1',
  'aigisEnc2',
  'aigisEnc3',
  'aigisEnc4',
  'aigisEnc1Sm3',
  'aigisEnc2Sm3',
  'aigisEnc3Sm3',
  'aigisEnc4Sm3',
  'aigis768Tntt',
  'akcnMlwe768',
] as const;

type NamedKems = Record<(typeof KEM_EXPORTS)[number], Kem>;

export interface Api extends NamedKems {
  kems: readonly Kem[];
  getKem: (name: string) => Kem;
  backend: () => BackendInfo;
}

export function createApi(load: () => Loaded<Engine>): Api {
  const current = once(load);
  const kems = KEM_TABLE.map((row) => {
    const info = { id: row.id, name: row.name, lengths: lengthsOf(row) };
    return Object.freeze(methodsOf(createContext(info, () => current().engine)));
  });
  const getKem = (name: string): Kem => kems[findKemId(name)] as Kem;
  return {
    ...(Object.fromEntries(KEM_EXPORTS.map((name) => [name, getKem(name)])) as NamedKems),
    kems: Object.freeze(kems),
    getKem,
    backend: () => ({ name: current().name, reason: current().reason }),
  };
}
