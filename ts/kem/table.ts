/** The one table of KEMs. `npm run generate` writes the C core's copy from it. */

/** One KEM. docs/formats.md says what each field does to the bytes. */
export interface KemParameters {
  /** In the C core and on a board's wire. The hybrids' table shares these numbers. */
  readonly id: number;
  readonly name: string;
  /** Polynomials in a vector. */
  readonly k: number;
  /** Noise widths, for secrets and for errors. */
  readonly etaS: number;
  readonly etaE: number;
  /** Bits a coefficient, in the public key and in the ciphertext's two parts. */
  readonly dt: number;
  readonly du: number;
  readonly dv: number;
  readonly suite: 'shake' | 'sm3';
  readonly nttLayers: 7 | 8;
  /** Matrix candidates are packed 13-bit values, or the low bits of 16-bit words. */
  readonly sampler: 'packed' | 'words';
  /** Â[i][j] comes from ρ ‖ j ‖ i. */
  readonly swapsIndices: boolean;
  /** v adds the encoded message, where Aigis-enc subtracts it. */
  readonly addsMessage: boolean;
  /** t and u decompress with a bias of 2^d, not 2^(d−1). */
  readonly roundsUp: boolean;
  /** The shared secret hashes a key that G derives, not the message itself. */
  readonly derivesPreKey: boolean;
}

const aigis = {
  suite: 'shake',
  nttLayers: 8,
  sampler: 'packed',
  swapsIndices: false,
  addsMessage: false,
  roundsUp: false,
  derivesPreKey: false,
} as const;

const set1 = { ...aigis, k: 2, etaS: 4, etaE: 8, dt: 10, du: 10, dv: 3 };
const set2 = { ...aigis, k: 3, etaS: 1, etaE: 4, dt: 9, du: 9, dv: 4 };
const set3 = { ...aigis, k: 3, etaS: 2, etaE: 4, dt: 10, du: 10, dv: 3 };
const set4 = { ...aigis, k: 4, etaS: 3, etaE: 8, dt: 11, du: 11, dv: 5 };

export const KEM_TABLE: readonly KemParameters[] = [
  { id: 0, name: 'Aigis-enc-1', ...set1 },
  { id: 1, name: 'Aigis-enc-2', ...set2 },
  { id: 2, name: 'Aigis-enc-3', ...set3 },
  { id: 3, name: 'Aigis-enc-4', ...set4 },
  { id: 4, name: 'Aigis-enc-1-SM3', ...set1, suite: 'sm3' },
  { id: 5, name: 'Aigis-enc-2-SM3', ...set2, suite: 'sm3' },
  { id: 6, name: 'Aigis-enc-3-SM3', ...set3, suite: 'sm3' },
  { id: 7, name: 'Aigis-enc-4-SM3', ...set4, suite: 'sm3' },
  { id: 8, name: 'Aigis-enc-768-TNTT', ...set2, nttLayers: 7, sampler: 'words', addsMessage: true },
  {
    id: 9,
    name: 'AKCN-MLWE-768',
    ...set3,
    etaE: 2,
    sampler: 'words',
    swapsIndices: true,
    addsMessage: true,
    roundsUp: true,
    derivesPreKey: true,
  },
];

/** The sizes, in bytes, that follow from a row. */
export function sizesOf({ k, dt, du, dv }: KemParameters): {
  publicKey: number;
  secretKey: number;
  cipherText: number;
} {
  const publicKey = 32 * dt * k + 32;
  return { publicKey, secretKey: 32 * 13 * k + publicKey + 64, cipherText: 32 * (du * k + dv) };
}
