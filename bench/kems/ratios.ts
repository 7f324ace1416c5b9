/** The ratios that a run prints. Each is between two figures of that run. */
import { KEM_TABLE } from '../../ts/kem/table.ts';
import { BATCH_METHODS, LARGE_BATCH, REPEATS, SMALL_BATCH } from './cases.ts';
import { type Memory, WORKER_EXCHANGES } from './probes.ts';
import type { Result } from './run.ts';

export interface Ratio {
  name: string;
  value: number;
}

/** A name, the dividend's id (or ids to add up), and the divisor's. */
type Comparison = [name: string, over: string | string[], under: string];

const avx2 = (operation: string): string => `avx2/Aigis-enc-2/${operation}`;
const ours = (kem: string): string => `avx2/${kem}/exchange`;
const workers = (count: number): string => avx2(`workers:${count}x${WORKER_EXCHANGES}`);
const AIGIS = ours('Aigis-enc-2');
const NOBLE = 'noble/ML-KEM-768/exchange';
const MLKEM_NATIVE = 'mlkem-native/ML-KEM-768/exchange';
const BATCHED = BATCH_METHODS.map((method) => avx2(`${method}:${SMALL_BATCH}`));
const SM3 = ours('Aigis-enc-2-SM3');
const BASELINE = 'baseline/Aigis-enc-2/exchange';

const hybrid = (library: string): string => `${library}/Aigis768-X25519/exchange-drawn`;
const xWing = (library: string): string => `${library}/X-Wing/exchange-drawn`;

/** What the chart shows of the hybrid. bench/hybrid.ts has the rest. */
const HYBRID: Comparison[] = [
  ["The hybrid, time over node:crypto's X25519", hybrid('avx2'), 'node/X25519/exchange-drawn'],
  [
    "The hybrid in WebAssembly, speed over libsodium's X-Wing",
    xWing('libsodium'),
    hybrid('wasm-simd'),
  ],
  [
    "The hybrid in Chromium, speed over WebCrypto's X-Wing",
    xWing('chromium:WebCrypto'),
    hybrid('chromium:wasm-simd'),
  ],
];

/** mlkem-native is fastest when clang builds it. */
const AGAINST_PEERS: Comparison[] = [
  ['Aigis-enc-768, time over mlkem-native', AIGIS, MLKEM_NATIVE],
  ['The same with AVX2 alone', 'avx2-alone/Aigis-enc-2/exchange', MLKEM_NATIVE],
  ['The same into reused arrays', avx2('exchange-into'), MLKEM_NATIVE],
  ['That with AVX2 alone', 'avx2-alone/Aigis-enc-2/exchange-into', MLKEM_NATIVE],
  ['The same in batches of 1,000', BATCHED, MLKEM_NATIVE],
  ['Aigis-enc-3, time over mlkem-native', ours('Aigis-enc-3'), MLKEM_NATIVE],
  ['Aigis-enc-768, speed over noble', NOBLE, AIGIS],
  ['Aigis-enc-3, speed over noble', NOBLE, ours('Aigis-enc-3')],
  ['Aigis-enc-768-SM3, speed over noble', NOBLE, SM3],
  ...KEM_TABLE.map(
    ({ name }): Comparison => [
      `${name}, speed over PQMagic`,
      `PQMagic/${name}/exchange`,
      ours(name),
    ],
  ),
];

function webAssembly(place: string, prefix: string): Comparison[] {
  const wasm = `${prefix}wasm-simd/Aigis-enc-2/exchange`;
  const wasm3 = `${prefix}wasm-simd/Aigis-enc-3/exchange`;
  const liboqs = `${prefix}liboqs-js/ML-KEM-768/exchange-drawn`;
  const name = `WebAssembly in ${place}`;
  return [
    [`${name}, speed over noble`, prefix + NOBLE, wasm],
    [`${name}, speed over liboqs-js`, liboqs, wasm],
    [`${name}, the same with both drawing randomness`, liboqs, `${wasm}-drawn`],
    [`${name}, Aigis-enc-3's speed over liboqs-js`, liboqs, wasm3],
  ];
}

const AGAINST_OURSELVES: Comparison[] = [
  ['The SM3 form, time over the SHAKE form', SM3, AIGIS],
  ["The SM3 form, time over the baseline's SHAKE form", SM3, BASELINE],
  ['Aigis-enc-768, time over the baseline', AIGIS, BASELINE],
  ['Drawn randomness, time over given seeds', avx2('exchange-drawn'), AIGIS],
  ...['Aigis-enc-768-TNTT', 'AKCN-MLWE-768'].map(
    (kem): Comparison => [`${kem}, time over Aigis-enc-768`, ours(kem), AIGIS],
  ),
  ...['encapsulate', 'decapsulate'].map(
    (step): Comparison => [
      `Prepared ${step}, time over the single call`,
      avx2(`${step}-prepared`),
      avx2(step),
    ],
  ),
  ...BATCH_METHODS.flatMap((method): Comparison[] => {
    const small = avx2(`${method}:${SMALL_BATCH}`);
    const repeated = avx2(`${method}:${REPEATS}x${SMALL_BATCH}`);
    const large = avx2(`${method}:${LARGE_BATCH}`);
    const single = avx2(method.replace('Many', ''));
    return [
      [`${method}, time an item over the single call`, small, single],
      [`${method}, time an item at 100,000 over 1,000`, large, repeated],
    ];
  }),
  ['Two workers, throughput over one', workers(1), workers(2)],
];

const COMPARISONS = [
  ...HYBRID,
  ...AGAINST_PEERS,
  ...webAssembly('Node', ''),
  ...webAssembly('Chromium', 'chromium:'),
  ...AGAINST_OURSELVES,
];

/** Every ratio whose cases were measured. */
export function ratiosOf(results: Result[], memory: Memory[]): Ratio[] {
  const micros = new Map(results.map((result) => [result.id, result.micros]));
  const times = COMPARISONS.flatMap(([name, overIds, underId]) => {
    const over = [overIds].flat().reduce((sum, id) => sum + (micros.get(id) ?? Number.NaN), 0);
    const under = micros.get(underId);
    return over && under ? { name, value: over / under } : [];
  });
  const peaks = memory.map(({ id, peakBytes, heldBytes }) => ({
    name: `${id}, peak memory over its results`,
    value: peakBytes / heldBytes,
  }));
  return [...times, ...peaks];
}
