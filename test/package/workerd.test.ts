import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';
import { expect, it } from 'vitest';
import { describeInstalled, installed, workspace } from './install.ts';
import { EXCHANGE, exchanged } from './probe.ts';

const WORKER = `
  import * as api from 'aigis-kem';
  import { aigis768X25519 as hybrid } from 'aigis-kem/hybrid';
  import { open, seal } from 'aigis-kem/seal';
  import { aigis768 } from 'aigis-kem/wasm';

  const { publicKey, secretKey } = hybrid.keygen();
  const opened = [...open(hybrid, secretKey, seal(hybrid, publicKey, Uint8Array.of(1, 2, 3)))];
  report(JSON.stringify({ ...${EXCHANGE}, opened, oneCopy: aigis768 === api.aigis768 }));`;

describeInstalled('hosts that take only an imported module', [], () => {
  it.each(['kem', 'ciphers'])('find %s.wasm among the exports', (name) => {
    const path = createRequire(join(installed(), 'main.js')).resolve(`aigis-kem/${name}.wasm`);
    expect(WebAssembly.validate(readFileSync(path))).toBe(true);
  });

  it('run the workerd entries, where compiling is forbidden', () => {
    const folder = workspace('workerd', { 'worker.js': WORKER });
    const { outputFiles } = buildSync({
      absWorkingDir: folder,
      entryPoints: ['worker.js'],
      bundle: true,
      conditions: ['workerd', 'worker', 'browser'],
      external: ['*.wasm'],
      format: 'cjs',
      write: false,
    });
    const modules = join(installed(), 'node_modules/aigis-kem/dist/wasm/generated');
    const require = (path: string) =>
      new WebAssembly.Module(readFileSync(join(modules, basename(path))));
    let result = '';
    const report = (text: string) => {
      result = text;
    };
    runInNewContext(
      outputFiles[0].text,
      { require, report, crypto, TextEncoder, TextDecoder },
      { contextCodeGeneration: { strings: false, wasm: false } },
    );
    expect(JSON.parse(result)).toMatchObject({
      ...exchanged('wasm-simd'),
      opened: [1, 2, 3],
      oneCopy: true,
    });
  });
});
