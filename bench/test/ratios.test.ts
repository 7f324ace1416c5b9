import { expect, it } from 'vitest';
import { ratiosOf } from '../kems/ratios.ts';

const ratios = (micros: Record<string, number>, memory = []) =>
  ratiosOf(
    Object.entries(micros).map(([id, micros]) => ({ id, micros })),
    memory,
  ).map(({ value }) => value);

it('divides our time by a native peer’s, and a JavaScript peer’s by ours', () => {
  const peers = { 'mlkem-native/ML-KEM-768/exchange': 25, 'noble/ML-KEM-768/exchange': 200 };
  expect(ratios({ ...peers, 'avx2/Aigis-enc-2/exchange': 12.5 })).toEqual([0.5, 16]);
});

it('gives no row for a ratio that is half measured', () => {
  const one = { 'avx2/Aigis-enc-2/workers:1x2000': 30 };
  expect(ratios({ ...one, 'avx2/Aigis-enc-2/workers:2x2000': 20 })).toEqual([1.5]);
  expect(ratios(one)).toEqual([]);
});

it('adds up the three steps of a batched exchange, once all were timed', () => {
  const two = {
    'mlkem-native/ML-KEM-768/exchange': 40,
    'avx2/Aigis-enc-2/keygenMany:1000': 3,
    'avx2/Aigis-enc-2/encapsulateMany:1000': 5,
  };
  expect(ratios(two)).toEqual([]);
  expect(ratios({ ...two, 'avx2/Aigis-enc-2/decapsulateMany:1000': 2 })).toEqual([0.25]);
});

it('sets peak memory against what the results hold', () => {
  expect(ratios({}, [{ id: 'x', peakBytes: 30, heldBytes: 10 }])).toEqual([3]);
});
