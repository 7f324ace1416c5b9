/** The ciphers' WebAssembly modules. */
import { cFilesIn } from './backends.ts';
import type { WasmModule } from './wasm.ts';

/**
 * `ids` are from native/ciphers/cipher.h, and `files` are in that folder. The hot loops are unrolled in
 * the source, so -Os costs no speed, except to Kuznyechik.
 */
function cipherModule(
  name: string,
  ids: string[],
  files: string[],
  ...tuning: string[]
): WasmModule {
  return {
    name,
    sources: [
      'native/common/declassify.c',
      ...['session', ...files].map((file) => `native/ciphers/${file}.c`),
      ...cFilesIn('wasm/ciphers'),
    ],
    includes: ['wasm/ciphers'],
    stackBytes: 16 * 1024,
    flags: ['-Os', ...tuning, `-DCIPHER_SET=(${ids.map((id) => `1<<${id}`).join('|')})`],
  };
}

const STREAM = ['modes/stream', 'simd/stream'];

/** One for each family, so that a page downloads only what it uses. */
export const CIPHER_MODULES: readonly WasmModule[] = [
  cipherModule('chacha', ['CHACHA20_POLY1305'], STREAM),
  cipherModule('salsa', ['XSALSA20_POLY1305'], STREAM),
  cipherModule('aes', ['AES_GCM', 'AES_GCM_SIV'], ['modes/gcm', 'simd/aes']),
  cipherModule('sm4', ['SM4_GCM'], ['modes/gcm', 'simd/sm4']),
  cipherModule(
    'kuznyechik',
    ['KUZNYECHIK_MGM'],
    ['modes/mgm', 'simd/kuznyechik', 'portable/gf128'],
    '-O3',
    '-fno-unroll-loops',
  ),
];
