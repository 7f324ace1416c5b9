import type { Addon } from '../shared/addon.ts';
import { allocate } from '../shared/bytes.ts';
import type { Loaded } from '../shared/choose.ts';
import { chooseBackend, type Runners } from '../shared/native.ts';
import { Scratch } from '../shared/scratch.ts';
import type { Bytes } from '../shared/types.ts';
import { type CipherEngine, type Job, Parameter } from './engine.ts';
import { wasmEngine } from './wasm-engine.ts';

type Run = (
  cipher: number,
  decrypting: number,
  parameters: Bytes,
  keyLength: number,
  aad: Bytes,
  data: Bytes,
  start: number,
  length: number,
  source: Uint8Array | undefined,
  from: number,
) => boolean;

/** What native/addon/ciphers.cc adds. It uses each optional instruction that the CPU has. */
interface CipherAddon extends Addon {
  readonly ciphers: Runners<Run>;
}

/** From here up, zeroing an array costs more than asking Node for one that is not zeroed. */
const WORTH_NOT_ZEROING = 4096;

function allocateUnzeroed(length: number): Bytes {
  if (length < WORTH_NOT_ZEROING) return allocate(length);
  try {
    return new Uint8Array(Buffer.allocUnsafeSlow(length).buffer);
  } catch {
    // This fails in the same way, but with our own error.
    return allocate(length);
  }
}

export function addonEngine(native: Run): CipherEngine {
  const parameters = new Uint8Array(Parameter.end);

  function run({
    cipher,
    decrypting,
    keyLength,
    aad,
    source,
    from,
    data,
    start,
    length,
  }: Job): boolean {
    // Each array that the addon must look into costs it time.
    const other = source === data ? undefined : source;
    return native(
      cipher,
      Number(decrypting),
      parameters,
      keyLength,
      aad,
      data,
      start,
      length,
      other,
      from,
    );
  }

  return { parameters, scratch: new Scratch([parameters]), allocate: allocateUnzeroed, run };
}

/** For Node: the addon where it runs, and otherwise the module whose text this is. */
export function chooseEngine(hex: string): Loaded<CipherEngine> {
  return chooseBackend({
    runners: (addon) => (addon as CipherAddon).ciphers,
    native: addonEngine,
    wasm: () => wasmEngine(Buffer.from(hex, 'hex')),
  });
}
