/** `cipher_run` in steps, with the message passing through the module's window. */

import { allocate, view } from '../shared/bytes.ts';
import { type Loaded, once, onlyWebAssembly } from '../shared/choose.ts';
import type { Bytes } from '../shared/types.ts';
import {
  instantiate,
  type ModuleExports,
  type ModuleSource,
  scratchOf,
} from '../shared/webassembly.ts';
import { type CipherEngine, type Job, Parameter } from './engine.ts';

type Step = (length: number) => void;

/** What wasm/ciphers/exports.c exports. */
interface CipherExports extends ModuleExports {
  window(): number;
  windowBytes(): number;
  parameters(): number;
  state(): number;
  stateBytes(): number;
  start(cipher: number, decrypting: number, keyLength: number, aad: number, text: number): number;
  aad: Step;
  firstPass: Step;
  tag(): number;
  secondPass: Step;
  end: Step;
}

export function wasmEngine(source: ModuleSource): CipherEngine {
  const wasm = instantiate<CipherExports>(source);
  const window = new Uint8Array(wasm.memory.buffer, wasm.window(), wasm.windowBytes());
  const state = new Uint8Array(wasm.memory.buffer, wasm.state(), wasm.stateBytes());
  const parameters = new Uint8Array(wasm.memory.buffer, wasm.parameters(), Parameter.end);

  /** Takes `length` bytes through a step, and on to `data` if there is one. */
  function feed(
    step: Step,
    length: number,
    source: Uint8Array,
    from: number,
    data?: Bytes,
    start = 0,
  ): void {
    for (let done = 0; done < length; done += window.length) {
      const size = Math.min(window.length, length - done);
      window.set(view(source, from + done, size));
      step(size);
      data?.set(window.subarray(0, size), start + done);
    }
  }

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
    const twice = wasm.start(cipher, Number(decrypting), keyLength, aad.length, length) !== 0;
    feed(wasm.aad, aad.length, aad, 0);
    feed(wasm.firstPass, length, source, from, data, start);
    const authentic = wasm.tag() !== 0;
    if (!authentic) data.fill(0, start, start + length);
    if (twice) feed(wasm.secondPass, length, data, start, data, start);
    wasm.end(Math.max(aad.length, length));
    return authentic;
  }

  return { parameters, scratch: scratchOf(wasm, state), allocate, run };
}

/** For the entries that have no addon. The module starts on first use. */
export function onWebAssembly(source: ModuleSource): () => Loaded<CipherEngine> {
  return once(() => onlyWebAssembly(() => wasmEngine(source)));
}
