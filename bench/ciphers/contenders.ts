/** Each library's way to encrypt one message under a key that it has not seen. */

import { createCipheriv, randomBytes } from 'node:crypto';
import { gcm, gcmsiv } from '@noble/ciphers/aes.js';
import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { xsalsa20poly1305 } from '@noble/ciphers/salsa.js';
import sodium from 'libsodium-wrappers';
import { VECTOR } from '../../scripts/shared/cpu.ts';
import { type CipherApi, loadCiphers } from '../../scripts/shared/load-ciphers.ts';

export const CIPHERS = [
  'chacha20poly1305',
  'xsalsa20poly1305',
  'gcm',
  'gcmsiv',
  'kuznyechikMgm',
  'sm4gcm',
] as const;
export type CipherName = (typeof CIPHERS)[number];
type Library = Partial<Record<CipherName, (message: Uint8Array) => unknown>>;

const [key, key16] = [randomBytes(32), randomBytes(16)];
const [nonce12, nonce16, nonce24] = [new Uint8Array(12), new Uint8Array(16), new Uint8Array(24)];

function ours(api: CipherApi): Library {
  return {
    chacha20poly1305: (message) => api.chacha20poly1305(key, nonce12).encrypt(message),
    xsalsa20poly1305: (message) => api.xsalsa20poly1305(key, nonce24).encrypt(message),
    gcm: (message) => api.gcm(key, nonce12).encrypt(message),
    gcmsiv: (message) => api.gcmsiv(key, nonce12).encrypt(message),
    kuznyechikMgm: (message) => api.kuznyechikMgm(key, nonce16).encrypt(message),
    sm4gcm: (message) => api.sm4gcm(key16, nonce12).encrypt(message),
  };
}

/** The parts are not joined, which spares Node a copy that most callers would make. */
function node(name: 'aes-256-gcm' | 'chacha20-poly1305', message: Uint8Array): Buffer[] {
  const cipher = createCipheriv(name as 'aes-256-gcm', key, nonce12, { authTagLength: 16 });
  return [cipher.update(message), cipher.final(), cipher.getAuthTag()];
}

export async function loadLibraries(): Promise<Record<string, Library>> {
  const libraries: Record<string, Library> = {};
  for (const backend of [VECTOR.name, 'wasm-simd', 'portable'] as const) {
    try {
      libraries[backend] = ours(await loadCiphers(backend));
    } catch (error) {
      console.error((error as Error).message);
    }
  }
  await sodium.ready;
  return {
    ...libraries,
    'node:crypto': {
      chacha20poly1305: (message) => node('chacha20-poly1305', message),
      gcm: (message) => node('aes-256-gcm', message),
      // Node 20 has no SM4-GCM, so this does less: it makes no tag.
      sm4gcm: (message) => createCipheriv('sm4-ctr', key16, nonce16).update(message),
    },
    libsodium: {
      chacha20poly1305: (message) =>
        sodium.crypto_aead_chacha20poly1305_ietf_encrypt(message, null, null, nonce12, key),
      xsalsa20poly1305: (message) => sodium.crypto_secretbox_easy(message, nonce24, key),
    },
    noble: {
      chacha20poly1305: (message) => chacha20poly1305(key, nonce12).encrypt(message),
      xsalsa20poly1305: (message) => xsalsa20poly1305(key, nonce24).encrypt(message),
      gcm: (message) => gcm(key, nonce12).encrypt(message),
      gcmsiv: (message) => gcmsiv(key, nonce12).encrypt(message),
    },
  };
}
