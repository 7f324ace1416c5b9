/** The twiddles, in the form that native/m4/plantard.inc describes. */
import { centred, inverse, mod, Q, range, zeta } from '../generate/ring.ts';

/** Newton's iteration doubles the correct low bits, and q is its own inverse modulo 8. */
const Q_INVERSE = range(4).reduce((x) => Math.imul(x, 2 - Math.imul(x, Q)), Q) >>> 0;

/** A reduction divides by this. */
export const PLANTARD_FACTOR: number = centred(-(2 ** 32));

const plantard = (value: number): number =>
  Math.imul(centred(mod(value) * PLANTARD_FACTOR), Q_INVERSE) >>> 0;

const hex = (word: number): string => `0x${word.toString(16).padStart(8, '0')}`;

export function words(values: number[]): string {
  return range(Math.ceil(values.length / 8))
    .map(
      (line) =>
        `  .word ${values
          .slice(8 * line, 8 * line + 8)
          .map(hex)
          .join(', ')}`,
    )
    .join('\n');
}

/** The seven twiddles of three layers, starting from the block that has `index`. */
const threeLayers = (index: number): number[] =>
  [1, 2, 4].flatMap((blocks) => range(blocks).map((block) => zeta(blocks * index + block)));

/** For the last layer's sums and differences, after seven layers and after eight. */
const scaling = (factor: number): number[] =>
  [7, 8].flatMap((layers) => [1, zeta(1)].map((w) => w * factor * inverse(2 ** layers)));

const TABLES: Record<string, number[]> = {
  zetas_1_to_3: threeLayers(1),
  zetas_4_to_6: range(8).flatMap((block) => threeLayers(8 + block)),
  zetas_7: range(64).map((block) => zeta(64 + block)),
  minus_zetas_8: range(128).map((block) => -zeta(128 + block)),
  plain_scaling: scaling(1),
  product_scaling: scaling(PLANTARD_FACTOR),
};

export const tablesSource: string = `#include "../assembly.inc"
${Object.entries(TABLES)
  .map(([name, values]) => `\ntable ${name}\n${words(values.map(plantard))}\n`)
  .join('')}`;

export const constantsInclude: string = `#define MODULUS ${Q}
#define MODULUS_INVERSE ${hex(Q_INVERSE)}
#define PLANTARD_ONE ${hex(plantard(1))}
`;
