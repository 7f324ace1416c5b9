/** This machine's instructions, asked of the system so that a broken addon cannot skip its tests. */
import { readFileSync } from 'node:fs';

const AVX512 = ['avx512vl', 'avx512bw', 'avx512ifma', 'avx512vbmi', 'avx512_vbmi2'] as const;

/** By architecture, under their names in /proc/cpuinfo and in native/addon/cpu.h. */
const FEATURES = {
  x64: {
    usual: ['avx2', 'bmi1', 'bmi2', 'adx', 'popcnt'],
    rare: ['vaes', 'vpclmulqdq', 'gfni', 'avx_vnni', ...AVX512],
  },
  arm64: { usual: ['asimd'], rare: ['sha3'] },
} as const;

export type Architecture = keyof typeof FEATURES;
export type Feature = (typeof FEATURES)[Architecture]['usual' | 'rare'][number];

export function isFeature(name: string): name is Feature {
  return Object.values(FEATURES).some(({ usual, rare }) =>
    [...usual, ...rare].some((feature) => feature === name),
  );
}

/** Only Linux lists them. Elsewhere a CPU is taken to have its architecture's usual ones. */
export function cpuHas(feature: Feature): boolean {
  const present: readonly string[] =
    process.platform === 'linux'
      ? readFileSync('/proc/cpuinfo', 'utf8').split(/\s+/)
      : (FEATURES[process.arch as Architecture]?.usual ?? []);
  return present.includes(feature);
}

/** This architecture's vector backend: its name, its function in the addon, and what it needs. */
export const VECTOR: { name: 'avx2' | 'neon'; runner: `run${string}`; feature: Feature } =
  process.arch === 'arm64'
    ? { name: 'neon', runner: 'runNeon', feature: 'asimd' }
    : { name: 'avx2', runner: 'runAvx2', feature: 'avx2' };
export const HAS_VECTOR: boolean = cpuHas(VECTOR.feature);

/** The backend that the package should choose here. */
export const FASTEST: string = HAS_VECTOR ? VECTOR.name : 'wasm-simd';
