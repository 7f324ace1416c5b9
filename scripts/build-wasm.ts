/** Rebuilds the committed WebAssembly modules: all of them, or those named as arguments. */
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { buildModules } from './build/wasm.ts';
import { committedPath, WASM_MODULES } from './build/wasm-modules.ts';

const names = WASM_MODULES.map(({ name }) => name);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : names;

const modules = wanted.map((name) => {
  const module = WASM_MODULES.find((candidate) => candidate.name === name);
  if (!module) throw new Error(`No module is named ${name}. Choose from: ${names.join(', ')}`);
  return module;
});

const built = await buildModules(modules);
for (const [i, module] of modules.entries()) {
  const bytes = built[i] as Uint8Array;
  writeFileSync(committedPath(module), bytes);
  console.log(`${module.name}.wasm: ${bytes.length} bytes, ${gzipSync(bytes).length} gzipped`);
}
