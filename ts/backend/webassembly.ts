/** Starts a WebAssembly module that has no imports, synchronously. */

function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

function compile(base64: string): WebAssembly.Module {
  const bytes = decodeBase64(base64);
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    // A policy lets a module validate and then refuses to compile it.
    const reason = WebAssembly.validate(bytes)
      ? "the host refused to compile it; a page's Content-Security-Policy needs 'wasm-unsafe-eval' in script-src"
      : 'this JavaScript engine lacks WebAssembly SIMD';
    throw new Error(`${reason} (${cause})`, { cause });
  }
}

/** The exports of a module, which is embedded as base64 or was imported. Throws a loader's error. */
export function instantiate<Exports>(source: string | WebAssembly.Module): Exports {
  if (typeof WebAssembly === 'undefined') throw new Error('WebAssembly is missing or turned off');
  const module = typeof source === 'string' ? compile(source) : source;
  return new WebAssembly.Instance(module).exports as Exports;
}
