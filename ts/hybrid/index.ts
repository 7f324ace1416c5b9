/** `aigis-kem/hybrid`. */

import hybridModule from '#wasm/hybrid';
import { kemBackend } from '#host';
import type { Kem } from '../shared/types.ts';
import { createHybrid } from './kem.ts';

/** Aigis-enc-768 and X25519 together: its secret is safe for as long as either one is. */
export const aigis768X25519: Kem = /* @__PURE__ */ createHybrid(
  /* @__PURE__ */ kemBackend(hybridModule),
);
