/** A hybrid as a `Kem`. native/hybrid does the work, through the same arena as the other KEMs. */
import { createContext, methodsOf } from '../kem/create.ts';
import { type Engine, Operation } from '../kem/engine.ts';
import type { KemContext } from '../kem/workspace.ts';
import type { Loaded } from '../shared/choose.ts';
import { withInternal } from '../shared/internal.ts';
import type { Bytes, Kem } from '../shared/types.ts';
import type { SealingSuite, WholeSuite } from '../suites/types.ts';
import { BAD_POINT, type HybridRow, hybridInfo, hybridRow } from './table.ts';

export interface HybridInternal {
  /** The PRF of its lattice KEM: SHAKE256, or the SM3 KDF. */
  readonly kdf: SealingSuite['kdf'];
  /** Absent for the standard suite. */
  readonly suite?: WholeSuite;
  /** Every hybrid in this program. A bundler drops those that nothing uses. */
  readonly all: readonly Kem[];
}

const all: Kem[] = [];

function prf(kem: KemContext, label: Bytes, secret: Bytes): Bytes {
  const space = kem.workspace();
  // The coins are the longer view of the region that is hashed.
  const input = space.coins.all;
  return space.scratch.use([input, space.sharedSecrets.first], () => {
    input.set(label);
    input.set(secret, label.length);
    space.run(Operation.kdf, label.length + secret.length);
    return space.sharedSecrets.take(0);
  });
}

/** A hybrid whose suite is not the standard one brings its own, so that no other page holds that. */
export function createHybrid(
  name: string,
  load: () => Loaded<Engine>,
  suite?: Omit<WholeSuite, 'kdf'>,
): Kem {
  const row = hybridRow(name) as HybridRow;
  const kem = createContext(
    { ...hybridInfo(row), id: row.id, badPoint: BAD_POINT[row.curve] },
    () => load().engine,
  );
  const kdf: SealingSuite['kdf'] = (label, secret) => prf(kem, label, secret);
  const internal: HybridInternal = { kdf, suite: suite && { ...suite, kdf }, all };
  const hybrid = withInternal(methodsOf(kem), internal);
  all.push(hybrid);
  return hybrid;
}
