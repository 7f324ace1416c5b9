/** Inputs on which implementations of X25519 have gone wrong, each with node:crypto's result. */
import { Field, FpIsSquare } from '@noble/curves/abstract/modular.js';
import { numberToBytesLE } from '@noble/curves/utils.js';
import { caseOf, edgeValue, P, randomSource } from './inputs.ts';

const F = Field(P);
const A = 486662n;
const ORDER = 2n ** 252n + 0x14def9dea2f79cd65812631a5cf5d3edn;
/** The curve has 8 ORDER points, and with its twist 2p + 2. */
const TWIST_ORDER = (2n * P + 2n - 8n * ORDER) / 4n;

const random = randomSource('the edges of X25519');
const anyScalar = () => 2n ** 254n + 8n * random.below(2n ** 251n);
const times = (length, make) => Array.from({ length }, (_, i) => make(BigInt(i)));
const roots = (a) => (FpIsSquare(F, F.create(a)) ? [F.sqrt(F.create(a))] : []);
const isOnTwist = (u) => !FpIsSquare(F, F.create(u * (u * u + A * u + 1n)));

/** u of k times a point, with no clamping. It is undefined for infinity. */
function multiple(k, u) {
  const double = ([x, z]) => [F.sqr(x * x - z * z), F.mul(4n * x * z, x * x + A * x * z + z * z)];
  const sum = ([x, z], [X, Z]) => [F.sqr(x * X - z * Z), F.mul(u, F.sqr(x * Z - z * X))];
  let [low, high] = [
    [1n, 0n],
    [u, 1n],
  ];
  for (const bit of k.toString(2)) {
    [low, high] = bit === '1' ? [sum(low, high), double(high)] : [double(low), sum(low, high)];
  }
  return low[1] === 0n ? undefined : F.div(low[0], low[1]);
}

/** Small values, those just below p, and runs of ones and zeros. */
const SPECIAL = [
  ...times(12, (i) => 2n + i),
  ...times(12, (i) => P - 2n - i),
  ...[25n, 26n, 32n, 51n, 64n, 102n, 128n, 153n, 192n, 204n, 224n, 254n].flatMap((bits) => [
    2n ** bits - 1n,
    2n ** bits,
    P - 2n ** bits,
  ]),
  ...times(40, () => edgeValue(random) % P),
].filter((value) => value > 1n && value < P - 1n);

/** Clearing the large prime from many points leaves each point of order 2, 4 and 8. */
const LOW_ORDER = new Set(
  times(30, (i) => multiple(isOnTwist(2n + i) ? TWIST_ORDER : ORDER, 2n + i)).filter(
    (u) => u !== undefined,
  ),
);

/** A value may also be written with p added, and with the top bit set. */
const encodings = (u) =>
  [u, u + P].filter((value) => value < 2n ** 255n).flatMap((value) => [value, value + 2n ** 255n]);

/** The point whose product is `secret`. Only a secret in a group of prime order has one. */
function giving(secret) {
  const order = isOnTwist(secret) ? TWIST_ORDER : ORDER;
  if (multiple(order, secret) !== undefined) return [];
  const k = anyScalar();
  return [[k, multiple(Field(order).inv(k % order), secret)]];
}

/** Points for which the ladder's first doubling has this value as AA, BB, E or its x. */
const reaching = (value) => [
  ...roots(value).flatMap((root) => [F.sub(root, 1n), F.add(root, 1n), ...roots(root + 1n)]),
  F.div(value, 4n),
];

/** The clamped scalars next to a multiple of either order, and the least and greatest of all. */
const SCALARS = [...[4n, 5n, 6n, 7n].map((n) => n * ORDER), ...[3n, 4n].map((n) => n * TWIST_ORDER)]
  .flatMap((k) => [k - (k % 8n), k - (k % 8n) + 8n])
  .concat(0n, 8n, 2n ** 256n - 1n);

const withAnyScalar = (points) => points.map((u) => [anyScalar(), u]);

const KINDS = {
  'points of low order': withAnyScalar([...LOW_ORDER].flatMap(encodings)),
  'points written with p added, or the top bit': withAnyScalar(
    times(17, (i) => 2n + i).flatMap(encodings),
  ),
  'special points of the curve': withAnyScalar(SPECIAL.filter((u) => !isOnTwist(u))),
  'special points of the twist': withAnyScalar(SPECIAL.filter(isOnTwist)),
  'special secrets': SPECIAL.flatMap(giving),
  'special values inside the ladder': withAnyScalar(
    SPECIAL.filter((_, i) => i % 2).flatMap(reaching),
  ),
  'special scalars': SCALARS.flatMap((k) => [2n, 9n].map((u) => [k, u])),
};

/** `{ scalar, point, result }` for each case of each kind. */
export const EDGES = Object.fromEntries(
  Object.entries(KINDS).map(([kind, pairs]) => [
    kind,
    pairs.map((pair) => caseOf(...pair.map((value) => numberToBytesLE(value, 32)))),
  ]),
);

export const SPECIAL_VALUES = SPECIAL.map((value) =>
  Buffer.from(numberToBytesLE(value, 32)).toString('hex'),
);
