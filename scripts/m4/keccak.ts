/**
 * Writes Keccak-f[1600] for the Cortex-M4.
 *
 * - A lane is two words, its even bits and its odd bits, so a 64-bit rotation is two 32-bit ones.
 * - No rotation is ever an instruction. Each word owes one, and pays it on the barrel shifter when
 *   it is next combined. The debts are the same after every round, and the sponge knows them.
 * - A row's results overwrite its inputs. Four rounds bring every word back to where it started,
 *   so four rounds are the loop's body.
 */
import { keccakRotations, keccakRoundConstants } from '../generate/hashes.ts';
import { mod, range } from '../generate/ring.ts';
import { allocate, type Step, type Value } from './allocate.ts';
import { words } from './tables.ts';

/** A value that has yet to be rotated left by `owed`. */
interface Word {
  value: Value;
  owed: number;
}

/** Word 10y + 2x is the even bits of lane (x, y), and the next one is its odd bits. */
type State = Word[];

const REGISTERS = [...range(12).map((i) => `r${i + 1}`), 'lr'];
const FIVE = range(5);
const ROUNDS_UNROLLED = 4;

/** The half-rows, as 2y + half. Found by search: neighbours share most of θ's ten words. */
const ROW_ORDER = [4, 7, 2, 9, 0, 3, 6, 8, 1, 5];
/** Where θ's chain starts, as 2x + half. The same search found it. */
const FIRST_COLUMN = 3;

const at = <T>(items: T[], index: number): T => items[mod(index, items.length)] as T;
const rotated = ({ value, owed }: Word, by: number): Word => ({ value, owed: mod(owed + by, 32) });

const RHO = keccakRotations();

/** A lane as its two words. */
function interleave(lane: bigint): number[] {
  const bit = (index: number): number => Number((lane >> BigInt(index)) & 1n);
  return [0, 1].map((half) => range(32).reduce((word, i) => word + bit(2 * i + half) * 2 ** i, 0));
}

class Rounds {
  readonly steps: Step[] = [];
  readonly constants: Value = { home: '[sp]' };

  /** Loads that follow each other take one cycle each, where a lone one takes two. */
  preload(words: Word[]): void {
    this.steps.push({ inputs: words.map(({ value }) => value) });
  }

  /** The result owes what `a` owes. */
  combine(mnemonic: 'eor' | 'bic', a: Word, b: Word): Word {
    const amount = mod(a.owed - b.owed, 32);
    const shift = amount ? `, ror #${amount}` : '';
    const output = {};
    this.steps.push({
      inputs: [a.value, b.value],
      output,
      text: (left, right, out) => `${mnemonic}.w ${out}, ${left}, ${right}${shift}`,
    });
    return { value: output, owed: a.owed };
  }

  store({ value }: Word, home: string): void {
    value.home = home;
    this.steps.push({ inputs: [value], text: (from) => `str.w ${from}, ${home}` });
  }

  constant(index: number): Word {
    const output = {};
    const text = (table: string, out: string): string => `ldr.w ${out}, [${table}, #${4 * index}]`;
    this.steps.push({ inputs: [this.constants], output, text });
    return { value: output, owed: 0 };
  }

  /**
   * It starts from the lane that came from column 1, or from lane (0, 0), which never owes. So no
   * debt feeds back into itself, and the debts settle.
   */
  parity(state: State, column: number): Word {
    const x = mod(column, 10) >> 1;
    const first = x === 0 ? 0 : 2 * (1 - x);
    const words = FIVE.map((y) => at(state, 10 * (first + y) + mod(column, 10)));
    this.preload(words);
    return words.reduce((sum, word) => this.combine('eor', sum, word));
  }

  /** What θ adds to each half-column. Each parity serves two of them, so they form one chain. */
  theta(state: State): Word[] {
    const effects: Word[] = [];
    const first = this.parity(state, FIRST_COLUMN);
    for (let i = 0, column = FIRST_COLUMN, left = first; i < 10; i++) {
      const next = (column + 4) ^ 1;
      const right = i === 9 ? first : this.parity(state, next);
      effects[(column + 2) % 10] = this.combine('eor', left, rotated(right, next % 2));
      [column, left] = [next, right];
    }
    return effects;
  }

  /** θ, ρ, π, χ and ι for one half of row y. It writes the five results into `next`. */
  halfRow(state: State, effects: Word[], next: State, round: number, row: number): void {
    const [y, half] = [row >> 1, row % 2];
    const sources = FIVE.map((x) => {
      const lane = 5 * x + ((x + 3 * y) % 5);
      const offset = at(RHO, lane);
      const index = 2 * lane + ((half + offset) % 2);
      return { index, word: at(state, index), by: (offset + 1 - half) >> 1 };
    });
    const inputs = sources.flatMap(({ index, word }) => [word, at(effects, index)]);
    this.preload(y === 0 ? [{ value: this.constants, owed: 0 }, ...inputs] : inputs);
    const iota = y === 0 && this.constant(2 * round + half);
    const b = sources.map(({ index, word, by }) => {
      const effect = at(effects, index);
      const sum = index < 2 ? this.combine('eor', word, effect) : this.combine('eor', effect, word);
      return rotated(sum, by);
    });
    for (const x of FIVE) {
      let word = this.combine('eor', at(b, x), this.combine('bic', at(b, x + 2), at(b, x + 1)));
      if (x === 0 && iota) word = this.combine('eor', word, iota);
      this.store(word, `${at(sources, x - 3 * y).word.value.home}`);
      next[10 * y + 2 * x + half] = word;
    }
  }

  run(owed: number[]): State {
    let state: State = owed.map((owed, i) => ({ value: { home: `[r0, #${4 * i}]` }, owed }));
    for (let round = 0; round < ROUNDS_UNROLLED; round++) {
      const effects = this.theta(state);
      const next: State = [];
      for (const row of ROW_ORDER) this.halfRow(state, effects, next, round, row);
      state = next;
    }
    return state;
  }
}

export function keccakSource(): string {
  const debts = new Rounds().run(Array(50).fill(0)).map(({ owed }) => owed);
  const rounds = new Rounds();
  rounds.run(debts);
  const { lines, frameBytes } = allocate(rounds.steps, REGISTERS, 4);
  return `#include "../assembly.inc"

table keccak_rotations_in
  .byte ${debts.join(', ')}

table keccak_rotations_out
  .byte ${debts.map((owed) => mod(-owed, 32)).join(', ')}

table keccak_constants
${words(keccakRoundConstants().flatMap(interleave))}
keccak_constants_end:

function keccak_f1600
  push.w {r4-r11, lr}
  sub.w sp, #${frameBytes}
  constant r1, keccak_constants
1:
  str.w r1, [sp]
${lines.map((line) => `  ${line}`).join('\n')}
  ldr.w r1, [sp]
  add.w r1, #${8 * ROUNDS_UNROLLED}
  constant r2, keccak_constants_end
  cmp.w r1, r2
  bne.w 1b
  add.w sp, #${frameBytes}
  pop.w {r4-r11, pc}
end keccak_f1600
`;
}
