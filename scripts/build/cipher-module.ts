/** The ciphers' WebAssembly modules. */
import { CIPHERS, cFilesIn } from './backends.ts';
import type { WasmModule } from './wasm.ts';

/** `ids` are from native/ciphers/cipher.h. With none, the module has every cipher. */
function cipherModule(name: string, ...ids: string[]): WasmModule {
  return {
    name,
    sources: [
      'native/common/declassify.c',
      // wasm/ciphers has its own choice of kernels.
      ...CIPHERS.files.filter((file) => file !== 'native/ciphers/kernels.c'),
      ...cFilesIn('native/ciphers/simd', 'wasm/ciphers'),
    ],
    includes: ['wasm/ciphers'],
    stackBytes: 16 * 1024,
    flags: ids.length > 0 ? [`-DCIPHER_SET=(${ids.map((id) => `1<<${id}`).join('|')})`] : [],
  };
}

/** One for each family, so that a page downloads only what it uses, and one for hosts to import. */
export const CIPHER_MODULES: readonly WasmModule[] = [
  cipherModule('chacha', 'CHACHA20_POLY1305'),
  cipherModule('salsa', 'XSALSA20_POLY1305'),
  cipherModule('aes', 'AES_GCM', 'AES_GCM_SIV'),
  cipherModule('kuznyechik', 'KUZNYECHIK_MGM'),
  cipherModule('sm4', 'SM4_GCM'),
  cipherModule('ciphers'),
];
