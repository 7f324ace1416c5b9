/** The type of `aigis-kem/kem.wasm` and `aigis-kem/ciphers.wasm`, in hosts that import modules. */
declare const module: WebAssembly.Module;
export default module;
