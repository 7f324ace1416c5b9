/** The tables of native/curve, from Curve25519's constants in RFC 7748. */
import { constants, table } from './c.ts';
import { integer, modulo } from './integers.ts';
import { range } from './ring.ts';

const P = 2n ** 255n - 19n;
const ORDER = 2n ** 252n + 0x14def9dea2f79cd65812631a5cf5d3edn;

const { mod, power, divide } = modulo(P);

/** Since p = 5 modulo 8. Gives none for a number that is not a square. */
function squareRoots(a: bigint): bigint[] {
  const root = power(a, (P + 3n) / 8n);
  return [root, mod(root * power(2n, (P - 1n) / 4n))]
    .filter((r) => mod(r * r - a) === 0n)
    .flatMap((r) => [r, P - r]);
}

/** (x / z, y / z) on -x^2 + y^2 = 1 + d x^2 y^2. */
type Point = [x: bigint, y: bigint, z: bigint];
const D = divide(-121665n, 121666n);

function add([x1, y1, z1]: Point, [x2, y2, z2]: Point): Point {
  const [z, dxy] = [mod(z1 * z2), mod(D * x1 * x2 * y1 * y2)];
  const [plus, minus] = [z * z + dxy, z * z - dxy];
  const [x, y] = [z * (x1 * y2 + y1 * x2), z * (y1 * y2 + x1 * x2)];
  return [mod(x * minus), mod(y * plus), mod(plus * minus)];
}

function multiply(k: bigint, point: Point): Point {
  if (k === 0n) return [0n, 1n, 1n];
  const even = multiply(k / 2n, add(point, point));
  return k % 2n ? add(even, point) : even;
}

/** The base point has u = 9. Either sign of x gives the same u for each multiple. */
const BASE_Y = divide(9n - 1n, 9n + 1n);
const [BASE_X = 0n] = squareRoots(divide(BASE_Y ** 2n - 1n, D * BASE_Y ** 2n + 1n));

/** The affine point (numerator / denominator) B. */
function ofBase(numerator: bigint, denominator: bigint): [x: bigint, y: bigint] {
  const [x, y, z] = multiply(modulo(ORDER).divide(numerator, denominator), [BASE_X, BASE_Y, 1n]);
  return [divide(x, z), divide(y, z)];
}

const INCLUDE = '#include "../integer.h"\n';

/** Needs combs * teeth * spacing = 255. It takes 255 / teeth additions, and spacing - 1 doublings. */
export function combHeader(combs: number, teeth: number, spacing: number): string {
  const entries = 2 ** (teeth - 1);

  function entry(comb: number, signs: number): string[] {
    const terms = range(teeth).map(
      (tooth) => ((signs >> tooth) & 1 ? 1n : -1n) << BigInt((comb * teeth + tooth) * spacing),
    );
    const [x, y] = ofBase(
      terms.reduce((sum, term) => sum + term),
      2n,
    );
    return [divide(y + x, 2n), divide(y - x, 2n), mod(D * x * y)].map(integer);
  }

  return [
    INCLUDE,
    constants([
      ['COMBS', combs, 'COMBS * COMB_TEETH * COMB_SPACING = 255'],
      ['COMB_TEETH', teeth, 'the bits that one addition takes'],
      ['COMB_SPACING', spacing, 'one more than the doublings'],
      ['COMB_ENTRIES', entries, '2^(COMB_TEETH - 1)'],
    ]),
    table(
      'x and y of the point that the doublings take to (2^255 - 1) B/2.',
      'integer COMB_START[2]',
      ofBase(2n ** 255n - 1n, 2n ** BigInt(spacing)).map(integer),
    ),
    table(
      'For each comb and choice of signs: (y + x) / 2, (y - x) / 2 and d x y.',
      '_Alignas(32) integer COMB_TABLE[COMBS][COMB_ENTRIES][3]',
      range(combs).map((comb) => range(entries).map((signs) => entry(comb, signs))),
    ),
  ].join('\n');
}

/** Doubling gives u = 1 just if w = u + 1/u has w^2 - 4w = 4A + 4, where A = 486662. */
const ORDER_8 = squareRoots(486662n + 2n)
  .map((root) => 2n + 2n * root)
  .flatMap((w) => squareRoots(w * w - 4n).map((root) => divide(w + root, 2n)));

export const lowOrderHeader: string = [
  INCLUDE,
  table(
    'u for the points of order 2, 4 and 8, on the curve and on its twist.',
    'integer LOW_ORDER[]',
    [0n, 1n, P - 1n, ...ORDER_8].map(integer),
  ),
].join('\n');
