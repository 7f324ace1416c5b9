import type fc from 'fast-check';

export const FUZZ_SECONDS = Number(process.env.AIGIS_FUZZ_SECONDS ?? 0);
const millis = 1000 * FUZZ_SECONDS;

/** A short seeded run; or, with AIGIS_FUZZ_SECONDS, a run that long from a new seed. */
export function fuzzRun(numRuns: number): fc.Parameters<unknown> {
  if (!millis) return { seed: 7681, numRuns };
  return { numRuns: Number.POSITIVE_INFINITY, interruptAfterTimeLimit: millis };
}

export const FUZZ_TIMEOUT = millis + 120_000;
