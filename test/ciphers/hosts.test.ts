/** The known answers on hosts unlike this one. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { launchChromium } from '../../scripts/shared/browser.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { findTool } from '../../scripts/shared/tools.ts';
import vectors from '../vectors/ciphers.json' with { type: 'json' };

/** Gives the backend, and how many vectors it got right. */
const CHECK = `
  import * as ciphers from 'aigis-kem/ciphers';
  import vectors from './test/vectors/ciphers.json' with { type: 'json' };
  const bytes = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  let right = 0;
  for (const { cipher, cases } of vectors.knownAnswers) {
    for (const { key, nonce, aad, plaintext, sealed } of cases) {
      const { encrypt, decrypt } = ciphers[cipher](bytes(key), bytes(nonce), bytes(aad));
      right += encrypt(bytes(plaintext)).join() === bytes(sealed).join() &&
        decrypt(bytes(sealed)).join() === bytes(plaintext).join();
    }
  }
  globalThis.result = right + ' right on ' + ciphers.backend().name;
  console.log(globalThis.result);`;
const ALL = vectors.knownAnswers.flatMap(({ cases }) => cases).length;

async function inNode([program, ...args], backend = '') {
  const env = { ...process.env, AIGIS_KEM_BACKEND: backend };
  const { stdout } = await promisify(execFile)(
    program,
    [...args, '--input-type=module', '-e', CHECK],
    { env },
  );
  return stdout.trim();
}

it("pass in V8's baseline compiler without AVX", async () => {
  const node = [process.execPath, '--no-enable-avx', '--liftoff', '--no-wasm-tier-up'];
  expect(await inNode(node, 'wasm-simd')).toBe(`${ALL} right on wasm-simd`);
  // webpack's conditions give the entry for pages, with a module for each family.
  const asWebpack = ['--conditions=webpack', '--conditions=module'];
  expect(await inNode([...node, ...asWebpack])).toBe(`${ALL} right on wasm-simd`);
});

describeWith(['avx2', 'qemu-x86'], 'on an emulated CPU', () => {
  // An instruction that the CPU lacks would kill the process.
  it.each([
    ['Haswell,-aes', 'avx2', ''],
    ['Haswell,-pclmulqdq', 'avx2', ''],
    ['Nehalem', 'portable', 'portable'],
  ])('%s runs %s', async (cpu, expected, forced) => {
    const node = [findTool('qemu-x86'), '-cpu', cpu, process.execPath];
    expect(await inNode(node, forced)).toBe(`${ALL} right on ${expected}`);
  });
});

describeWith(['chromium'], 'in Chromium', () => {
  it('pass from a bundle', async () => {
    const { outputFiles } = await build({
      stdin: { contents: CHECK, resolveDir: '.' },
      bundle: true,
      write: false,
    });
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      await page.addScriptTag({ content: outputFiles[0].text });
      expect(await page.evaluate('result')).toBe(`${ALL} right on wasm-simd`);
    } finally {
      await browser.close();
    }
  });
});
