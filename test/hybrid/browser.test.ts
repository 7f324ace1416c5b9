import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import { launchChromium, serveFolder } from '../../scripts/shared/browser.ts';
import { buildFolder, ROOT } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { EXPECTED_STORED } from '../seal/stored.ts';
import { expectedExchanges } from './vectors.ts';

const PAGE = `
  import { aigis768 } from 'aigis-kem';
  import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
  import { decodeKey, encodeKey } from 'aigis-kem/keys';
  import { open, seal } from 'aigis-kem/seal';
  import { openStored } from '../seal/stored.ts';
  import { runExchanges } from './vectors.ts';

  globalThis.run = () => {
    const { publicKey, secretKey } = kem.keygen();
    return {
      exchanges: runExchanges(kem),
      stored: openStored(),
      opened: [...open(kem, secretKey, seal(kem, publicKey, Uint8Array.of(1, 2, 3)))],
      sameKems: [kem, aigis768].map((k) => decodeKey(encodeKey(k, k.keygen().publicKey)).kem === k),
    };
  };`;

/** The import map of the docs. */
const IMPORT_MAP = {
  'aigis-kem': './dist/ts/wasm.js',
  'aigis-kem/ciphers': './dist/ts/ciphers/wasm.js',
  'aigis-kem/hybrid': './dist/ts/hybrid/web.js',
  '@noble/curves/': './node_modules/@noble/curves/',
  '@noble/hashes/': './node_modules/@noble/hashes/',
  '@scure/base': './node_modules/@scure/base/index.js',
};
const BY_PATH = { 'aigis-kem/seal': './dist/ts/seal.js', 'aigis-kem/keys': './dist/ts/keys.js' };

/** Leaves the package to the browser, and bundles only this test's own files. */
const unbundled = {
  name: 'unbundled',
  setup({ onResolve }) {
    onResolve({ filter: /^(aigis-kem|@noble|@scure)/ }, ({ path }) => ({
      path: BY_PATH[path] ?? path,
      external: true,
    }));
  },
};

describeWith(['chromium'], 'the hybrid, key files and sealed messages in Chromium', () => {
  it.each([
    ['a bundle with nothing of Node', [], {}],
    ['no bundler, under the import map', [unbundled], IMPORT_MAP],
  ])('match the vectors and the frozen files, from %s', async (_, plugins, imports) => {
    const folder = buildFolder('test', 'hybrid-page');
    await build({
      stdin: { contents: PAGE, resolveDir: import.meta.dirname },
      outfile: join(folder, 'page.js'),
      bundle: true,
      format: 'esm',
      plugins,
    });
    for (const part of ['dist/ts', 'node_modules/@noble/hashes', 'node_modules/@scure/base']) {
      cpSync(join(ROOT, part), join(folder, part), { recursive: true, dereference: true });
    }
    writeFileSync(
      join(folder, 'index.html'),
      `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>
       <script type="module" src="page.js"></script>`,
    );
    const site = await serveFolder(folder);
    onTestFinished(() => site.close());
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(site.url);
    expect(errors).toEqual([]);
    expect(await page.evaluate('run()')).toEqual({
      exchanges: expectedExchanges('Aigis768-X25519'),
      stored: EXPECTED_STORED,
      opened: [1, 2, 3],
      sameKems: [true, true],
    });
  });
});
