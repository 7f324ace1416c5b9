/**
 * SM4's S-box (GB/T 32907), as a truth table and as look-ups of 16 entries.
 *
 * It is an inversion between two affine maps, in a field that is AES's in another basis. So either
 * way of computing AES's S-box serves. native/ciphers/simd/sm4.h keeps its state in the basis that
 * the inversion reads, and one set of look-ups does all that comes after the inversion.
 */
import { aes } from './aes.ts';
import {
  type ByteFunction,
  constant,
  gfniMatrix,
  linearMap,
  lines,
  list,
  truthTable,
} from './c.ts';
import { field, range } from './field.ts';

const MODULUS = 0x1f5;
const CONSTANT = 0xd3;

const rotate = (byte: number, bits: number): number => ((byte * 0x101) >> (8 - bits)) & 0xff;
/** The linear part of both affine maps. */
const mix: ByteFunction = (byte) => [0, 1, 3, 6, 7].reduce((sum, i) => sum ^ rotate(byte, i), 0);
const sbox = range(256).map((x) => mix(field(MODULUS).inverse(mix(x) ^ CONSTANT)) ^ CONSTANT);

function undo(map: ByteFunction): ByteFunction {
  const images = range(256).map(map);
  return (byte) => images.indexOf(byte);
}

/** A polynomial over GF(2), at a point of AES's field. */
const evaluate = (polynomial: number, x: number): number =>
  range(9).reduce((sum, i) => sum ^ (((polynomial >> i) & 1) * aes.field.power(x, i)), 0);
const root = range(256).findIndex((x) => evaluate(MODULUS, x) === 0);
const toAes: ByteFunction = (byte) => evaluate(byte, root);
const fromAes = undo(toAes);

/** The maps of an inverse in AES's field that a round needs, where `enter` gives the state's basis. */
function afterInverse(enter: ByteFunction): [name: string, map: ByteFunction][] {
  const plain: ByteFunction = (inverse) => mix(fromAes(inverse));
  return [
    ['plain', plain],
    ['own', (inverse) => enter((plain(inverse) ^ (plain(inverse) << 2)) & 0xff)],
    ['next', (inverse) => enter(rotate(plain(inverse), 2))],
  ];
}

/**
 * `input` takes AES's basis to the one that the inversion reads. The inverse is the sum of what
 * `shares` make of its two nibbles.
 */
function basis(input: ByteFunction, shares: readonly ByteFunction[]): string {
  const enter: ByteFunction = (byte) => input(toAes(mix(byte)));
  const lookUps = (after: ByteFunction): string =>
    list(shares.map((share) => list(range(16).map((n) => after(share(n))))));
  return lines([
    `.enter = ${linearMap(enter)}`,
    `.leave = ${linearMap(undo(enter))}`,
    ...afterInverse(enter).map(([name, map]) => `.${name} = ${lookUps(map)}`),
    `.before = ${input(toAes(CONSTANT))}`,
    // L takes a word of four equal bytes to their rotation by 2.
    `.after = ${enter(rotate(CONSTANT, 2))}`,
  ]);
}

const TYPE = `/* SM4's round in the basis that an inversion reads. The inversion gives two nibbles, and each pair
 * of look-ups adds up to a map of the S-box's byte b, less its constant. */
typedef struct {
  linear_map enter, leave;
  /* b itself; and in this basis, b ^ b << 2, and b rotated left by 2. */
  uint8_t plain[2][16], own[2][16], next[2][16];
  /* The S-box's constants in this basis: ahead of the inversion, and after L. */
  uint8_t before, after;
} sm4_basis;
`;

const unmix = undo(aes.mix);

export const sm4Tables: string[] = [
  constant("SM4's S-box.", 'truth_table SM4_TRUTH_TABLE', truthTable(sbox)),
  TYPE,
  constant('For u and v in the tower.', 'sm4_basis SM4_BY_TOWER', basis(aes.toTower, aes.shares)),
  constant(
    "For the nibbles of AES's S-box, less its constant.",
    'sm4_basis SM4_BY_AES',
    basis((byte) => byte, [unmix, (n) => unmix(n << 4)]),
  ),
  constant(
    "That basis's three maps, as the matrices that follow GFNI's inversion.",
    'struct { uint64_t plain, own, next; } SM4_BY_GFNI',
    lines(afterInverse((byte) => toAes(mix(byte))).map(([, map]) => gfniMatrix(map))),
  ),
];
