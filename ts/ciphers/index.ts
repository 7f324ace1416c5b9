/** `aigis-kem/ciphers`. */

import aesModule from '#wasm/aes';
import chachaModule from '#wasm/chacha';
import kuznyechikModule from '#wasm/kuznyechik';
import salsaModule from '#wasm/salsa';
import sm4Module from '#wasm/sm4';
import { cipherBackend } from '#host';
import type { BackendInfo } from '../shared/types.ts';
import { aead, backendOf } from './api.ts';
import * as table from './table.ts';
import type { Aead, Secretbox } from './types.ts';

export { AigisError, type AigisErrorCode } from '../shared/errors.ts';
export type * from './types.ts';

// Each family has a module to itself, so that a bundle holds only those that it uses.
const chacha = /* @__PURE__ */ cipherBackend(chachaModule);
const salsa = /* @__PURE__ */ cipherBackend(salsaModule);
const aes = /* @__PURE__ */ cipherBackend(aesModule);
const kuznyechik = /* @__PURE__ */ cipherBackend(kuznyechikModule);
const sm4 = /* @__PURE__ */ cipherBackend(sm4Module);

/** ChaCha20-Poly1305 (RFC 8439): a key of 32 bytes and a nonce of 12. */
export const chacha20poly1305: Aead = /* @__PURE__ */ aead(table.CHACHA20_POLY1305, chacha);
/** NaCl's secretbox: a key of 32 bytes and a nonce of 24. The tag comes first. */
export const xsalsa20poly1305: Secretbox = /* @__PURE__ */ aead(table.XSALSA20_POLY1305, salsa);
/** AES-GCM: a key of 16 or 32 bytes and a nonce of 12. */
export const gcm: Aead = /* @__PURE__ */ aead(table.AES_GCM, aes);
/** AES-GCM-SIV (RFC 8452): a key of 16 or 32 bytes and a nonce of 12. */
export const gcmsiv: Aead = /* @__PURE__ */ aead(table.AES_GCM_SIV, aes);
/** Kuznyechik-MGM (RFC 9058): a key of 32 bytes, and a nonce of 16 whose first bit is 0. */
export const kuznyechikMgm: Aead = /* @__PURE__ */ aead(table.KUZNYECHIK_MGM, kuznyechik);
/** SM4-GCM (RFC 8998): a key of 16 bytes and a nonce of 12. */
export const sm4gcm: Aead = /* @__PURE__ */ aead(table.SM4_GCM, sm4);

/** The backend that the ciphers run on, and why. Loads it if need be. */
export function backend(): BackendInfo {
  return backendOf(chacha);
}
