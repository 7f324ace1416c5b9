/** The constants of native/simd, in each vector backend's width and form of multiplication. */
import { type Nested, table } from './c.ts';
import {
  centred,
  gamma,
  inverse,
  montgomery,
  Q,
  Q_INVERSE,
  range,
  reverseBits,
  zeta,
} from './ring.ts';

interface VectorUnit {
  /** How many times 128 bits a vector has. */
  groups: number;
  /** A factor as the two numbers of the backend's `field_constant`. */
  encode(factor: number): [number, number];
}

export const AVX2: VectorUnit = {
  groups: 2,
  encode: (c) => [montgomery(c), centred(montgomery(c) * Q_INVERSE, 2 ** 16)],
};

export const AVX512: VectorUnit = { ...AVX2, groups: 4 };

export const SIMD128: VectorUnit = {
  groups: 1,
  encode: (c) => [centred(c), Math.round((centred(c) * 2 ** 15) / Q)],
};

function constant(unit: VectorUnit, factorOfLane: (lane: number) => number): Nested {
  const lanes = range(8 * unit.groups).map((lane) => unit.encode(factorOfLane(lane)));
  return [lanes.map(([value]) => value), lanes.map(([, companion]) => companion)];
}

/**
 * Which of a pair of vectors' 16 coefficients sits in a lane of the upper one at layers 6 to 8.
 * Each zip rotates the four bits of a position left, so this rotates them back.
 */
function zippedIndex(lane: number, zips: number, reversed: boolean): number {
  const index = ((lane >> zips) | (lane << (4 - zips))) & 15;
  return reversed ? (index & 8) + reverseBits(index & 7, 3) : index;
}

function layerTable(unit: VectorUnit, layer: number, backward: boolean): string {
  const outer = layer <= 3;
  const perTile = outer ? 2 ** (layer - 1) : layer === 4 ? 2 : 4;
  const tiles = outer ? 1 : 4 / unit.groups;

  const coefficient = (tile: number, n: number, lane: number): number => {
    if (outer) return (256 * n) / perTile;
    const within =
      layer <= 5 ? 0 : zippedIndex(lane % 8, backward ? 9 - layer : layer - 5, backward);
    return 64 * tiles * (lane >> 3) + 64 * tile + (64 * n) / perTile + within;
  };
  const factor = (index: number): number => {
    const twiddle = zeta(2 ** (layer - 1) + (index >> (9 - layer)));
    return backward ? inverse(twiddle * (layer === 1 ? 256 : 1)) : twiddle;
  };
  return table(
    `Layer ${layer}, by tile and butterfly.`,
    `field_constant ${backward ? 'BACKWARD' : 'FORWARD'}_${layer}[${tiles}][${perTile}]`,
    range(tiles).map((tile) =>
      range(perTile).map((n) => constant(unit, (lane) => factor(coefficient(tile, n, lane)))),
    ),
  );
}

export function twiddlesHeader(unit: VectorUnit): string {
  const lanes = 8 * unit.groups;
  const layers = range(8).map((i) => i + 1);
  return [
    ...[false, true].flatMap((backward) => layers.map((n) => layerTable(unit, n, backward))),
    table(
      'For each two vectors of linear polynomials, taken from them alternately.',
      `field_constant GAMMAS[${128 / lanes}]`,
      range(128 / lanes).map((i) =>
        constant(unit, (lane) => gamma(lanes * i + (lane % 2) * (lanes / 2) + (lane >> 1))),
      ),
    ),
    table(
      "The inverse NTT's scaling.",
      'field_constant ONE_256TH',
      constant(unit, () => inverse(256)),
    ),
    table(
      "Undoes a Montgomery product's factor.",
      'field_constant TWO_TO_16',
      constant(unit, () => 2 ** 16),
    ),
    table(
      'The bytes of lane brv3(i), for lane i.',
      'vec REVERSED_LANES',
      range(lanes).map((lane) => 0x0100 + 0x0202 * reverseBits(lane % 8, 3)),
    ),
  ].join('\n');
}
