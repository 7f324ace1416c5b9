/** Tables as C. */
import { at, range } from './field.ts';

export type ByteFunction = (byte: number) => number;

export function list(values: readonly (number | string)[]): string {
  return `{${values.join(', ')}}`;
}

export function lines(rows: readonly string[]): string {
  return `{\n${rows.map((row) => `    ${row},\n`).join('')}}`;
}

export function constant(comment: string, declaration: string, value: string): string {
  return `/* ${comment} */\nstatic const ${declaration} = ${value};\n`;
}

export function shuffleTable(comment: string, name: string, entry: ByteFunction): string {
  return constant(comment, `uint8_t ${name}[16]`, list(range(16).map(entry)));
}

/** The number whose bit i is `bit(i)`'s lowest. */
function fromBits(count: number, bit: ByteFunction): number {
  return range(count).reduce((sum, i) => sum | ((bit(i) & 1) << i), 0);
}

export const TYPES = `/* A map on bytes that is linear over GF(2): by nibble, and as GFNI's matrix. */
typedef struct {
  uint8_t low[16], high[16];
  uint64_t matrix;
} linear_map;

/* Bit v of rows[b][h] is bit b of an S-box's entry 16 h + v. */
typedef struct {
  uint16_t rows[8][16];
} truth_table;
`;

export function gfniMatrix(map: ByteFunction): string {
  const rows = range(8).map((bit) => fromBits(8, (i) => map(1 << i) >> bit));
  return `0x${Buffer.from(rows).toString('hex')}`;
}

export function linearMap(map: ByteFunction): string {
  const nibbles = [0, 4].map((shift) => list(range(16).map((n) => map(n << shift))));
  return list([...nibbles, gfniMatrix(map)]);
}

export function truthTable(sbox: readonly number[]): string {
  const row = (bit: number, high: number): number =>
    fromBits(16, (low) => at(sbox, 16 * high + low) >> bit);
  return `{${lines(range(8).map((bit) => list(range(16).map((high) => row(bit, high)))))}}`;
}
