import { cipherBaseline } from '../../scripts/cipher-sources.ts';
import { filesIn } from '../../scripts/paths.ts';
import type { WasmModule } from '../../scripts/wasm.ts';

export const CIPHERS_MODULE: WasmModule = {
  name: 'ciphers',
  sources: [
    'native/declassify.c',
    ...cipherBaseline().files,
    ...filesIn('native/ciphers/simd', '.c'),
    ...filesIn('wasm/ciphers', '.c'),
  ],
  includes: [],
  stackBytes: 16 * 1024,
};
