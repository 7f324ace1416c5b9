/** The byte shuffles that both vector backends use. */
import { type Nested, table } from './c.ts';
import { range } from './ring.ts';

/** A shuffle index that gives zero, even after up to 15 is added to it. */
const NOTHING = 128;

function bitLayout(width: number): Nested {
  const ends = range(8).map((lane) => width * (lane + 1));
  const byteBefore = (end: number, back: number): number => {
    const index = ((end - 1) >> 3) - back;
    return index < 0 ? NOTHING : index;
  };
  return [
    ends.flatMap((end) => [byteBefore(end, 1), byteBefore(end, 0)]),
    ends.flatMap((end) => [byteBefore(end, 2), NOTHING]),
    ends.map((end) => 1 << (-end & 7)),
  ];
}

export const bitLayoutsHeader: string = `/* For each of eight packed values: its last two bytes, the byte before those, and the power of two
 * that lifts its last bit to bit 15. */
typedef struct {
  uint8_t high[16], low[16];
  uint16_t lift[8];
} bit_layout;

${table(
  'By width, from 1.',
  'bit_layout BIT_LAYOUTS[13]',
  range(13).map((i) => bitLayout(i + 1)),
)}`;

export const keptOrderHeader: string = table(
  'For each mask of eight lanes, the bytes of those that are set.',
  '_Alignas(16) uint8_t KEPT_ORDER[256][16]',
  range(256).map((mask) => {
    const kept = range(16).filter((byte) => (mask >> (byte >> 1)) & 1);
    return range(16).map((i) => kept[i] ?? 0);
  }),
);
