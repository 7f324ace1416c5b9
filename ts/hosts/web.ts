/** `#host` wherever there is no addon: the module alone, as hex or as the host imported it. */
import type { Engine } from '../kem/engine.ts';
import { wasmEngine } from '../kem/wasm-engine.ts';
import { type Loaded, once, onlyWebAssembly } from '../shared/choose.ts';
import type { ModuleSource } from '../shared/webassembly.ts';

export const kemBackend = (source: ModuleSource): (() => Loaded<Engine>) =>
  once(() => onlyWebAssembly(() => wasmEngine(source)));

export { onWebAssembly as cipherBackend } from '../ciphers/wasm-engine.ts';
