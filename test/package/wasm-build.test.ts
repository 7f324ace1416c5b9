import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { buildModules } from '../../scripts/build/wasm.ts';
import { committedPath, WASM_MODULES } from '../../scripts/build/wasm-modules.ts';
import { describeWith } from '../../scripts/shared/suite.ts';

describeWith(['emscripten'], 'the committed WebAssembly', () => {
  it('is what its sources build', { timeout: 600_000 }, async () => {
    const built = await buildModules(WASM_MODULES);
    const stale = WASM_MODULES.filter(
      (each, i) => !readFileSync(committedPath(each)).equals(built[i]),
    );
    expect(
      stale.map(({ name }) => name),
      'run `npm run build:wasm`',
    ).toEqual([]);
  });
});

it.each(WASM_MODULES)('the module $name imports nothing, and cannot grow', (module) => {
  const compiled = new WebAssembly.Module(readFileSync(committedPath(module)));
  expect(WebAssembly.Module.imports(compiled)).toEqual([]);
  const memory = new WebAssembly.Instance(compiled).exports.memory as WebAssembly.Memory;
  expect(() => memory.grow(1)).toThrow(RangeError);
});
