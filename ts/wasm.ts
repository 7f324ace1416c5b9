/** `aigis-kem/wasm`, and `aigis-kem` outside Node: WebAssembly, embedded in the source. */
import { createApi } from './api.ts';
import { onlyWebAssembly } from './backend/choose.ts';
import { wasmEngine } from './backend/wasm-engine.ts';
import { base64 } from './generated/kem-wasm.ts';

export { AigisError, type AigisErrorCode } from './errors.ts';
export type * from './types.ts';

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
} = createApi(() => onlyWebAssembly(() => wasmEngine(base64)));
