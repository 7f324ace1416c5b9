/** A run's figures, and their form as text. */
import { table } from '../table.ts';
import type { Memory } from './probes.ts';
import type { Ratio } from './ratios.ts';
import type { Result } from './run.ts';

export interface Report {
  machine: { cpu: string; cores: number; node: string };
  seconds: number;
  results: Result[];
  memory: Memory[];
  ratios: Ratio[];
}

export const SECURITY_NOTE =
  "Aigis-enc-768's security estimate is lower than ML-KEM-768's: 162 bits against 181 " +
  '(classical core-SVP).';

function resultRow({ library, kem, operation, micros, best }: Result): string[] {
  return [library, kem, operation, micros.toFixed(2), best.toFixed(2)];
}

function memoryRow({ id, peakBytes, heldBytes, payloadBytes }: Memory): string[] {
  return [id, ...[peakBytes, heldBytes, payloadBytes].map((bytes) => (bytes / 1e6).toFixed(1))];
}

export function formatReport({ machine, results, memory, ratios }: Report): string {
  return [
    `${machine.cpu}, ${machine.cores} cores, Node ${machine.node}`,
    table(3, ['library', 'KEM', 'operation', 'µs an item', 'best'], results.map(resultRow)),
    table(1, ['memory, MB', 'peak', 'results', 'their bytes alone'], memory.map(memoryRow)),
    table(
      1,
      ['ratio', 'measured'],
      ratios.map(({ name, value }) => [name, value.toFixed(2)]),
    ),
    `An exchange is keygen + encapsulate + decapsulate. Aigis-enc-2 is Aigis-enc-768.\n${SECURITY_NOTE}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
