/** The tables of native/curve/sm2, from the curve's constants in GB/T 32918.5. */
import { constants, table } from './c.ts';
import { integer, modulo } from './integers.ts';
import { range } from './ring.ts';

const P = 2n ** 256n - 2n ** 224n - 2n ** 96n + 2n ** 64n - 1n;
const ORDER = 0xfffffffeffffffffffffffffffffffff7203df6b21c6052b53bbf40939d54123n;
const B = 0x28e9fa9e9d9f5e344d5a9e4bcf6509a7f39789f515ab8f92ddbcbd414d940e93n;
const BASE: Point = [
  0x32c4ae2c1f1981195f9904466a39c9948fe30bbff2660be1715a4589334c74c7n,
  0xbc3736a2f4f6779c59bdcee36b692153d0a9877cc62a474002df32e52139f0a0n,
];

const { mod, divide } = modulo(P);

type Point = [x: bigint, y: bigint];

/** Needs a sum other than infinity. */
function add([x1, y1]: Point, [x2, y2]: Point): Point {
  const slope = x1 === x2 ? divide(3n * x1 * x1 - 3n, 2n * y1) : divide(y2 - y1, x2 - x1);
  const x = mod(slope * slope - x1 - x2);
  return [x, mod(slope * (x1 - x) - y1)];
}

/** 63 additions and 12 doublings, from 8 KB of points. */
const TABLES = 16;

function baseTables(): Point[][] {
  let point = BASE;
  return range(TABLES).map(() => {
    const twice = add(point, point);
    let multiple = point;
    const odd = range(7).map(() => {
      multiple = add(multiple, twice);
      return multiple;
    });
    odd.unshift(point);
    for (let i = 0; i < 256 / TABLES; i++) point = add(point, point);
    return odd;
  });
}

const BASE_TABLES = baseTables();

/** The constants of a field that has `count` limbs of `width` bits, and R = 2^(width rounds). */
export function fieldHeader(width: number, count: number, rounds: number): string {
  const R = 1n << BigInt(width * rounds);
  const limb = (value: bigint, i: number): string =>
    `0x${BigInt.asUintN(width, value >> BigInt(width * i)).toString(16)}`;
  const element = (a: bigint): string => `{{${range(count).map((i) => limb(mod(a * R), i))}}}`;
  return [
    constants([['BASE_TABLES', TABLES, `for R = 2^${width * rounds}`]]),
    table('1.', 'fe ONE', element(1n)),
    table('The element R, which turns an integer into its element.', 'fe R_SQUARED', element(R)),
    table("The curve's b.", 'fe CURVE_B', element(B)),
    table(
      `Table t has the odd multiples of 2^(${256 / TABLES} t) G, for the base point G.`,
      'affine_point BASE_TABLE[BASE_TABLES][8]',
      BASE_TABLES.map((odd) => odd.map((point) => point.map(element))),
    ),
  ].join('\n');
}

/** Each power of two stays in the limb where it falls, with its sign. */
export function limbsHeader(width: number): string {
  const count = 260 / width;
  const sparse = range(count).map((i) =>
    [256, -224, -96, 64]
      .filter((term) => Math.floor(Math.abs(term) / width) === i)
      .reduce((sum, term) => sum + Math.sign(term) * 2 ** (Math.abs(term) % width), 0),
  );
  const pPlus1 = table('p + 1, in even limbs.', `limb P_PLUS_1[${count}]`, sparse);
  return `${pPlus1}\n${fieldHeader(width, count, count + 1)}`;
}

export const moduliHeader: string = [
  '#include "../../integer.h"\n',
  table("The field's p.", 'integer PRIME', integer(P)),
  table("The group's order n.", 'integer ORDER', integer(ORDER)),
].join('\n');
