/** The WebAssembly modules that the package ships. */
import { join } from 'node:path';
import { ROOT } from '../shared/paths.ts';
import { cFilesIn, SCHEME } from './backends.ts';
import { CIPHER_MODULES } from './cipher-module.ts';
import type { WasmModule } from './wasm.ts';

/** All the C that runs in WebAssembly. The linker keeps only what a module's exports reach. */
export const WASM_SOURCES: string[] = [...SCHEME.files, ...cFilesIn('native/simd', 'wasm')];

const arenaModule = (name: string, ...flags: string[]): WasmModule => ({
  name,
  sources: [...WASM_SOURCES, 'wasm/modules/arena.c', `wasm/modules/${name}.c`],
  includes: ['native', 'wasm'],
  stackBytes: 128 * 1024,
  // As fast as -O3 here, where the hot loops are unrolled in the source, and a fifth smaller.
  flags: ['-Os', ...flags],
});

export const KEM_MODULE: WasmModule = arenaModule('kem');
export const HYBRID_MODULE: WasmModule = arenaModule('hybrid', '-DAIGIS_ONLY_SUITE=SUITE_SHAKE');
export const SM2_MODULE: WasmModule = arenaModule('sm2', '-DAIGIS_ONLY_SUITE=SUITE_SM3');
export const SHA256_MODULE: WasmModule = arenaModule('sha256');

export const WASM_MODULES: readonly WasmModule[] = [
  KEM_MODULE,
  HYBRID_MODULE,
  SM2_MODULE,
  SHA256_MODULE,
  ...CIPHER_MODULES,
];

/** Where a module's build is committed. */
export function committedPath({ name }: WasmModule): string {
  return join(ROOT, 'wasm', 'generated', `${name}.wasm`);
}
