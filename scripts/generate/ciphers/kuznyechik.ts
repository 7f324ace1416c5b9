/** Kuznyechik's tables, all from pi and l of RFC 7801, sections 4.1 and 4.2. */
import { constant, linearMap, lines, list, shuffleTable, truthTable } from './c.ts';
import { at, field, range, subfield } from './field.ts';

const PI = [
  252, 238, 221, 17, 207, 110, 49, 22, 251, 196, 250, 218, 35, 197, 4, 77, 233, 119, 240, 219, 147,
  46, 153, 186, 23, 54, 241, 187, 20, 205, 95, 193, 249, 24, 101, 90, 226, 92, 239, 33, 129, 28, 60,
  66, 139, 1, 142, 79, 5, 132, 2, 174, 227, 106, 143, 160, 6, 11, 237, 152, 127, 212, 211, 31, 235,
  52, 44, 81, 234, 200, 72, 171, 242, 42, 104, 162, 253, 58, 206, 204, 181, 112, 14, 86, 8, 12, 118,
  18, 191, 114, 19, 71, 156, 183, 93, 135, 21, 161, 150, 41, 16, 123, 154, 199, 243, 145, 120, 111,
  157, 158, 178, 177, 50, 117, 25, 61, 255, 53, 138, 126, 109, 84, 198, 128, 195, 189, 13, 87, 223,
  245, 36, 169, 62, 168, 67, 201, 215, 121, 214, 246, 124, 34, 185, 3, 224, 15, 236, 222, 122, 148,
  176, 188, 220, 232, 40, 80, 78, 51, 10, 74, 167, 151, 96, 115, 30, 0, 98, 68, 26, 184, 56, 130,
  100, 159, 38, 65, 173, 69, 70, 146, 39, 94, 85, 47, 140, 163, 165, 125, 105, 213, 149, 59, 7, 88,
  179, 64, 134, 172, 29, 247, 48, 55, 107, 228, 136, 217, 231, 137, 225, 27, 131, 73, 76, 63, 248,
  254, 141, 83, 170, 144, 202, 216, 133, 97, 32, 113, 103, 164, 45, 43, 9, 91, 203, 155, 37, 208,
  190, 229, 108, 82, 89, 166, 116, 210, 230, 244, 180, 192, 209, 102, 175, 194, 57, 75, 99, 182,
];
const L = [148, 32, 133, 16, 194, 192, 1, 251, 1, 192, 194, 16, 133, 32, 148, 1];

function linearTables(): string[] {
  const { multiply } = field(0x1c3);
  const step = (block: number[]): number[] => [
    block.reduce((sum, byte, i) => sum ^ multiply(byte, at(L, i)), 0),
    ...block.slice(0, 15),
  ];
  const linear = (block: number[]): number[] => range(16).reduce(step, block);
  const unit = (index: number, value: number): number[] => Array(16).fill(0).with(index, value);
  const constants = range(32).map((i) => list(linear(unit(15, i + 1))));
  const times = L.slice(0, 8).map((factor) => linearMap((x) => multiply(x, factor)));
  return [
    constant('The coefficients of l.', 'uint8_t KUZNYECHIK_L[16]', list(L)),
    constant('Multiplication by the first eight.', 'linear_map KUZNYECHIK_TIMES[8]', lines(times)),
    constant('c(z) less z^16.', 'uint16_t KUZNYECHIK_REGISTER[16]', list([1, ...L.slice(0, 15)])),
    // Long division by c is the register itself, run from a single 1.
    constant(
      'The quotient of z^32 by c(z), less z^16.',
      'uint16_t KUZNYECHIK_RECIPROCAL[16]',
      list(linear(unit(0, 1))),
    ),
    constant(
      "The key schedule's C_1 to C_32.",
      'uint8_t KUZNYECHIK_CONSTANTS[32][16]',
      lines(constants),
    ),
  ];
}

/** Fits the formula in native/ciphers/simd/pi.h. Its field is not that of L. */
function piTables(): string[] {
  const LOG_ZERO = 0xe0;
  const gf = field(0x11d);
  const g = gf.power(2, 17);
  const nibbles = subfield(gf, g);
  const powers = range(15).map((exponent) => gf.power(g, exponent));
  const exp = (exponent: number): number => at(powers, (exponent + 15) % 15);
  const log = (n: number): number => powers.indexOf(at(nibbles, n));
  const byte = (a: number, b: number): number => a ^ gf.multiply(b, 2);
  const tower = range(256).map((n) => byte(at(nibbles, n & 15), at(nibbles, n >> 4)));
  const power = (e: number): number => at(PI, byte(0, exp(-(e % 15))));

  // Along a coset d, pi differs from a shifted POWER by one constant.
  const gaps = (d: number, shift: number): number[] =>
    range(15).map((e) => at(PI, byte(exp(d - e), exp(-e))) ^ power(e + shift));
  const shiftOf = (d: number): number =>
    range(15).findIndex((shift) => new Set(gaps(d, shift)).size === 1);
  return [
    constant("Kuznyechik's S-box.", 'truth_table KUZNYECHIK_TRUTH_TABLE', truthTable(PI)),
    constant(
      'a + b t to a + 16 b.',
      'linear_map PI_TO_TOWER',
      linearMap((x) => tower.indexOf(x)),
    ),
    shuffleTable('log a.', 'PI_LOG', (n) => (n ? log(n) : LOG_ZERO)),
    shuffleTable('-log b.', 'PI_MINUS_LOG', (n) => (n ? (15 - log(n)) % 15 : LOG_ZERO)),
    shuffleTable('pi(b t), by -log b.', 'PI_POWER', power),
    shuffleTable('By d.', 'PI_SHIFT', shiftOf),
    shuffleTable('By d.', 'PI_COSET', (d) => at(gaps(d, shiftOf(d)), 0)),
    shuffleTable('pi(a).', 'PI_SUBFIELD', (n) => at(PI, at(nibbles, n))),
  ];
}

export const kuznyechikTables: string[] = [...linearTables(), ...piTables()];
