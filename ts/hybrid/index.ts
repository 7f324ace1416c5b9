/** `aigis-kem/hybrid`. A hybrid's secret is safe for as long as either of its halves is. */

import hybridModule from '#wasm/hybrid';
import sm2Module from '#wasm/sm2';
import sm4Module from '#wasm/sm4';
import { cipherBackend, kemBackend } from '#host';
import type { Kem } from '../shared/types.ts';
import { smSuite } from '../suites/sm.ts';
import { createHybrid } from './kem.ts';

// Each curve has a module to itself, so that a bundle holds only those that it uses.
const x25519 = /* @__PURE__ */ kemBackend(hybridModule);
const sm2 = /* @__PURE__ */ kemBackend(sm2Module);
const sm = /* @__PURE__ */ smSuite(sm2, /* @__PURE__ */ cipherBackend(sm4Module));

/** Aigis-enc-768 and X25519. */
export const aigis768X25519: Kem = /* @__PURE__ */ createHybrid('Aigis768-X25519', x25519);
/** Aigis-enc-4 and X25519, for a higher estimate. */
export const aigis1024X25519: Kem = /* @__PURE__ */ createHybrid('Aigis1024-X25519', x25519);
/** Aigis-enc-768 on SM3, and SM2. Its sealed messages and sessions use SM3 and SM4 alone. */
export const aigis768Sm2: Kem = /* @__PURE__ */ createHybrid('Aigis768-SM2', sm2, sm);
