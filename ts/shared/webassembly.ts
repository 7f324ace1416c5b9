/** Starts a WebAssembly module that has no imports, synchronously. */
import { Scratch } from './scratch.ts';
import type { Bytes } from './types.ts';

/** A module as hex, as bytes, or as its host imported it. */
export type ModuleSource = string | Bytes | WebAssembly.Module;

export interface ModuleExports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
}

/** Modules are embedded in hex, which gzip makes a fifth smaller than it does base64. */
function decodeHex(text: string): Bytes {
  // Modulo 39, the codes of 0 to 9 and of a to f run from 9 to 24.
  const digit = (i: number): number => (text.charCodeAt(i) % 39) - 9;
  const bytes = new Uint8Array(text.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = 16 * digit(2 * i) + digit(2 * i + 1);
  return bytes;
}

/** A host's policy lets a module validate, and then refuses to compile it. */
function compile(source: string | Bytes): WebAssembly.Module {
  const bytes = typeof source === 'string' ? decodeHex(source) : source;
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    if (cause instanceof RangeError) throw cause;
    const why = WebAssembly.validate(bytes)
      ? "a page's Content-Security-Policy needs 'wasm-unsafe-eval', an edge host the export condition 'workerd' or 'edge-light'"
      : 'this engine lacks WebAssembly SIMD';
    throw new Error(`${why} (${cause})`, { cause });
  }
}

/** A module's exports. Throws an error that says why it cannot, or the RangeError of a full stack. */
export function instantiate<Exports>(source: ModuleSource): Exports {
  if (typeof WebAssembly === 'undefined') throw new Error('WebAssembly is missing or turned off');
  const module =
    typeof source === 'string' || ArrayBuffer.isView(source)
      ? compile(source as string | Bytes)
      : source;
  try {
    return new WebAssembly.Instance(module).exports as Exports;
  } catch (cause) {
    throw new Error(`it did not start (${cause})`, { cause });
  }
}

/** All that a module writes to: `data`, and its stack, which is first in its memory. */
export function scratchOf(wasm: ModuleExports, ...data: Bytes[]): Scratch {
  const stack = new Uint8Array(wasm.memory.buffer, 0, wasm.__stack_pointer.value);
  return new Scratch([stack, ...data], wasm.__stack_pointer);
}
