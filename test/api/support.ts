import { spawnSync } from 'node:child_process';
import type * as Package from 'aigis-kem';
import { expect, vi } from 'vitest';
import { HAS_VECTOR, VECTOR } from '../../scripts/shared/cpu.ts';
import { ROOT } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { bytesOf } from '../support/bytes.ts';

export type Api = typeof Package & { hybrid: Package.Kem; hybrids: Package.Kem[] };

export const BACKENDS = [VECTOR.name, 'wasm-simd', 'portable'] as const;

/** A fresh copy of the built KEMs and hybrids, held to one backend. */
export async function load(name: string, avx512 = ''): Promise<Api> {
  vi.resetModules();
  vi.stubEnv('AIGIS_KEM_BACKEND', name);
  vi.stubEnv('AIGIS_KEM_AVX512', avx512);
  const api = await import('aigis-kem');
  const exported = await import('aigis-kem/hybrid');
  const hybrids = Object.values(exported);
  expect(api.backend().name).toBe(name);
  for (const kem of hybrids) kem.keygenMany(0);
  vi.unstubAllEnvs();
  return { ...api, hybrid: exported.aigis768X25519, hybrids };
}

export const APIS = new Map<string, Api>();
for (const name of BACKENDS)
  if (name !== VECTOR.name || HAS_VECTOR) APIS.set(name, await load(name));

export function describeBackends(title: string, body: (api: Api, name: string) => void) {
  for (const name of BACKENDS) {
    const needs = name === VECTOR.name ? [VECTOR.feature] : [];
    describeWith(needs, `${title} on ${name}`, () => body(APIS.get(name), name));
  }
}

export function exchange(kem: Package.Kem, label = 'exchange') {
  const [seed, coins] = [
    bytesOf(`${label} seed`, kem.lengths.seed),
    bytesOf(`${label} coins`, kem.lengths.msg),
  ];
  const keys = kem.keygen(seed);
  return { seed, coins, ...keys, ...kem.encapsulate(keys.publicKey, coins) };
}

interface NodeOptions {
  cwd?: string;
  backend?: string;
  flags?: string[];
  emulator?: string[];
}

/** Runs a module in a new Node, and parses what it prints. */
export function inNode(source: string, options: NodeOptions = {}) {
  const { cwd = ROOT, backend = '', flags = [], emulator = [] } = options;
  const node = [process.execPath, ...flags, '--input-type=module', '--eval', source];
  const [program, ...args] = [...emulator, ...node];
  const env = { ...process.env, AIGIS_KEM_BACKEND: backend };
  const { status, signal, stdout, stderr } = spawnSync(program, args, { cwd, env });
  expect({ status, signal }, String(stderr)).toEqual({ status: 0, signal: null });
  return JSON.parse(String(stdout));
}
