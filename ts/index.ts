/** `aigis-kem`. Built with the `#host` of pages, it is also `aigis-kem/wasm`. */

import kemModule from '#wasm/kem';
import { kemBackend } from '#host';
import { createApi } from './kem/api.ts';

export { AigisError, type AigisErrorCode } from './shared/errors.ts';
export type * from './shared/types.ts';

export const {
  aigis768,
  aigisEnc1,
  aigisEnc2,
  aigisEnc3,
  aigisEnc4,
  aigisEnc1Sm3,
  aigisEnc2Sm3,
  aigisEnc3Sm3,
  aigisEnc4Sm3,
  aigis768Tntt,
  akcnMlwe768,
  kems,
  getKem,
  backend,
} = createApi(kemBackend(kemModule));
