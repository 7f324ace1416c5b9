/**
 * AES's S-box (FIPS 197, section 5.1.1), as a truth table and as look-ups of 16 entries.
 *
 * Take t outside GF(16) with conjugate t + 1, and z = t (t + 1). A byte x = i t + j (t + 1) has the
 * norm N = i j + z k^2, where k = i + j. With
 *
 *   u = 1 / (1/i + 1/(z k)) + j = N / (z k + i)   and   v = 1 / (1/j + 1/(z k)) + i = N / (z k + j),
 *
 * its inverse is (t + 1 + z) / u + (t + z) / v. The inverse of 0 is an index that looks up 0.
 */
import { type ByteFunction, constant, linearMap, shuffleTable, truthTable } from './c.ts';
import { at, type Field, field, range, subfield } from './field.ts';

const INFINITY = 0x80;
const gf = field(0x11b);
const { multiply, power, inverse } = gf;

/** The linear part of the S-box's affine map. */
function mix(byte: number): number {
  return range(5).reduce((sum, i) => sum ^ (((byte * 0x101) >> (8 - i)) & 0xff), 0);
}

const sbox = range(256).map((x) => mix(inverse(x)) ^ 0x63);
// 3 generates the field.
const nibbles = subfield(gf, power(3, 17));
const t = range(256).findIndex((x) => power(x, 16) === (x ^ 1));
const z = multiply(t, t ^ 1);

/** The bytes, by i + 16 k. */
const tower = range(256).map((n) => {
  const i = at(nibbles, n & 15);
  return multiply(i, t) ^ multiply(i ^ at(nibbles, n >> 4), t ^ 1);
});

function reciprocal(scale: number): (n: number) => number {
  return (n) => (n ? nibbles.indexOf(inverse(multiply(scale, at(nibbles, n)))) : INFINITY);
}

const toTower: ByteFunction = (x) => tower.indexOf(x);
const share = (numerator: number, n: number): number =>
  multiply(numerator, inverse(at(nibbles, n)));
const fromU: ByteFunction = (u) => share(t ^ 1 ^ z, u);
const fromV: ByteFunction = (v) => share(t ^ z, v);

/** What SM4's tables are built on. */
export const aes: {
  field: Field;
  mix: ByteFunction;
  toTower: ByteFunction;
  shares: ByteFunction[];
} = { field: gf, mix, toTower, shares: [fromU, fromV] };

export const aesTables: string[] = [
  constant("AES's S-box.", 'truth_table AES_TRUTH_TABLE', truthTable(sbox)),
  constant('x to i + 16 k.', 'linear_map AES_TO_TOWER', linearMap(toTower)),
  shuffleTable('1 / n in GF(16).', 'AES_INVERSE', reciprocal(1)),
  shuffleTable('1 / (z k).', 'AES_SCALED_INVERSE', reciprocal(z)),
  shuffleTable("u's share of the S-box.", 'AES_FROM_U', (u) => mix(fromU(u))),
  shuffleTable("v's share of the S-box.", 'AES_FROM_V', (v) => mix(fromV(v))),
  shuffleTable('ShiftRows.', 'AES_SHIFT_ROWS', (i) => (5 * i) % 16),
  shuffleTable('Its inverse.', 'AES_UNSHIFT_ROWS', (i) => (13 * i) % 16),
];
