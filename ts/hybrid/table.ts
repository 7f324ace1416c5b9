/** The one table of hybrids. `npm run generate` writes the C core's copy from it. */
import { KEM_TABLE, type KemParameters, sizesOf } from '../kem/table.ts';
import type { KemInfo } from '../shared/types.ts';

export const POINT_BYTES = { X25519: 32, SM2: 65 } as const;

/** What is wrong with a public key or a ciphertext whose point a curve refuses. */
export const BAD_POINT = {
  X25519: 'ends in a low-order X25519 point',
  SM2: 'ends in an invalid SM2 point',
} as const;

/** One hybrid. Its label is its name in lower case, and it hashes as its lattice KEM does. index.ts gives it its suite. */
export interface HybridRow {
  /** In the arena and on a board's wire. The KEMs' table shares these numbers. */
  readonly id: number;
  readonly name: string;
  /** The name of a row in the KEMs' table. */
  readonly lattice: string;
  readonly curve: keyof typeof POINT_BYTES;
  /** What comes before the key in an age recipient or identity. */
  readonly ageId: readonly number[];
}

export const HYBRID_TABLE: readonly HybridRow[] = [
  { id: 10, name: 'Aigis768-X25519', lattice: 'Aigis-enc-2', curve: 'X25519', ageId: [] },
  { id: 11, name: 'Aigis1024-X25519', lattice: 'Aigis-enc-4', curve: 'X25519', ageId: [1] },
  {
    id: 12,
    name: 'Aigis768-SM2',
    lattice: 'Aigis-enc-2-SM3',
    curve: 'SM2',
    ageId: [2],
  },
];

export function hybridRow(name: string): HybridRow | undefined {
  return HYBRID_TABLE.find((row) => row.name === name);
}

export function latticeOf({ lattice }: HybridRow): KemParameters {
  return KEM_TABLE.find(({ name }) => name === lattice) as KemParameters;
}

/** The name and sizes that follow from a row. This loads no backend. */
export function hybridInfo(row: HybridRow): KemInfo {
  const { publicKey, cipherText } = sizesOf(latticeOf(row));
  const point = POINT_BYTES[row.curve];
  const lengths = {
    publicKey: publicKey + point,
    secretKey: 32,
    cipherText: cipherText + point,
    sharedSecret: 32,
    seed: 32,
    msg: 64,
    msgRand: 64,
  };
  return { name: row.name, lengths: Object.freeze(lengths) };
}
