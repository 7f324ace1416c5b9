import { copyFileSync, cpSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, inject, it } from 'vitest';
import { BACKENDS, CIPHERS, SCHEME } from '../../scripts/build/backends.ts';
import { compile } from '../../scripts/build/native.ts';
import { prebuiltBy } from '../../scripts/build/prebuild.ts';
import { onArm64, requireTool, WINE } from '../../scripts/shared/tools.ts';
import { describeInstalled, INSTALL_MS, installed, packedClone, sh, workspace } from './install.ts';
import { exchanged, probe } from './probe.ts';
import { cipherDigest } from './survey.ts';

const PREBUILT = 'node_modules/aigis-kem/prebuilds/linux-x64/aigis.node';

/** Runs survey.ts on the installed package. */
function survey(name: string, node: string[], forced = '') {
  const folder = workspace(name, {});
  const contents = `import { survey } from './survey.ts';
    process.getBuiltinModule('fs').writeFileSync('result.json', JSON.stringify(await survey()));`;
  buildSync({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    external: ['aigis-kem'],
    platform: 'node',
    format: 'esm',
    outfile: join(folder, 'main.mjs'),
  });
  sh(folder, [...node, 'main.mjs'], { AIGIS_KEM_BACKEND: forced });
  return JSON.parse(readFileSync(join(folder, 'result.json'), 'utf8'));
}

const surveyed = (platform: string, backend: string) => ({
  platform,
  backends: [backend, backend],
  sha3: false,
  kems: 10,
  failures: [],
  distinctKeys: 3,
  ciphers: cipherDigest(),
});

function expectOldSymbols(addon: string) {
  const symbols = (flag: string) => sh(installed(), ['nm', '-Dj', flag, addon]).trim().split('\n');
  const needed = symbols('--undefined-only');
  const allowed = /^(napi_|node_api_)|@GLIBC_2\.(\d|1[0-7])(\.\d+)?$/;
  expect(needed).toContain('napi_create_function');
  expect(needed.filter((name) => !allowed.test(name))).toEqual([]);
  expect(symbols('--defined-only').filter((name) => !allowed.test(name))).toEqual([]);
}

describeInstalled('the addon prebuilt for Linux', ['avx2'], () => {
  it.each(['import', 'require'] as const)('runs on AVX2 through %s', (how) => {
    expect(probe(installed(), how)).toMatchObject(exchanged('avx2'));
  });

  it.each(['avx2', 'portable'])('gives the vectors and the same ciphers on %s', (name) => {
    expect(survey(`linux-${name}`, [process.execPath], name)).toEqual(surveyed('linux', name));
  });

  it('needs only N-API and glibc 2.17', () => expectOldSymbols(PREBUILT));

  it.each([
    ['missing', (path: string) => rmSync(path), /missing/],
    ['junk', (path: string) => writeFileSync(path, 'junk'), /did not load/],
  ])('gives way to WebAssembly when it is %s', (name, damage, reason) => {
    const folder = workspace(name, {});
    const copied = 'node_modules/aigis-kem';
    cpSync(join(installed(), copied), join(folder, copied), { recursive: true });
    damage(join(folder, PREBUILT));
    expect(probe(folder, 'import')).toMatchObject({
      ...exchanged('wasm-simd'),
      reason: expect.stringMatching(reason),
    });
  });

  it('gives way to WebAssembly under --no-addons', () => {
    expect(probe(installed(), 'require', [process.execPath, '--no-addons'])).toMatchObject({
      ...exchanged('wasm-simd'),
      reason: expect.stringContaining('--no-addons'),
    });
  });
});

describeInstalled('the prebuilt addon on a CPU without AVX', ['avx2', 'qemu-x86'], () => {
  const node = () => [requireTool('qemu-x86'), '-cpu', 'Nehalem', process.execPath];

  it('gives way to WebAssembly', () => {
    expect(probe(installed(), 'import', node())).toMatchObject({
      ...exchanged('wasm-simd'),
      reason: expect.stringContaining('AVX2'),
    });
  });

  it('still runs its portable kernels', () => {
    const forced = ['env', 'AIGIS_KEM_BACKEND=portable', ...node()];
    expect(probe(installed(), 'import', forced)).toMatchObject(exchanged('portable'));
  });
});

describeInstalled('the addon prebuilt for Windows', ['avx2', 'wine', 'windows-node'], () => {
  it.each(['avx2', 'portable'])('gives the vectors and the same ciphers on %s', (name) => {
    const node = [...WINE, requireTool('windows-node')];
    expect(survey(`windows-${name}`, node, name)).toEqual(surveyed('win32', name));
  });

  it('gives way to WebAssembly in a program that is not node.exe', () => {
    const [node, other] = [requireTool('windows-node'), join(inject('scratch'), 'electron.exe')];
    copyFileSync(node, other);
    const command = ['env', `WINEPATH=${dirname(node)}`, ...WINE, other];
    expect(survey('windows-renamed', command)).toEqual(surveyed('win32', 'wasm-simd'));
  });
});

describeInstalled('the addon prebuilt for Arm64', ['qemu-arm64', 'arm64-gcc', 'arm64-node'], () => {
  // The second traps on the SHA3 instructions.
  it.each([
    ['max', true],
    ['neoverse-n1', false],
  ])('gives the vectors and the same ciphers on %s', { timeout: INSTALL_MS }, (cpu, sha3) => {
    const node = [...onArm64(cpu), requireTool('arm64-node')];
    expect(survey(`arm64-${cpu}`, node)).toEqual({ ...surveyed('linux', 'neon'), sha3 });
  });

  it('needs only N-API and glibc 2.17', () => expectOldSymbols(PREBUILT.replace('x64', 'arm64')));
});

describeInstalled('the objects that other tests compile with zig', [], () => {
  it.each(['x64', 'arm64'])('are those that CMake made for the tarball, on %s', async (cpu) => {
    const groups = BACKENDS.filter(({ architecture }) => architecture === cpu).flatMap(
      ({ kem, ciphers }) => [...kem, ...ciphers],
    );
    const shipped = (file) =>
      join(packedClone(), `build/prebuild-linux-${cpu}/CMakeFiles/aigis.dir/${file}.o`);
    // The middle file of each group, by size, stands for it.
    const bySize = (a, b) => statSync(shipped(a)).size - statSync(shipped(b)).size;
    const samples = [SCHEME, CIPHERS, ...groups].map(({ files, flags }) => ({
      files: files
        .toSorted(bySize)
        .slice(files.length >> 1)
        .slice(0, 1),
      flags,
    }));
    const objects = await compile({ ...prebuiltBy(`linux-${cpu}`), name: `same-${cpu}` }, samples);
    const codeOf = (object) =>
      sh(installed(), ['readelf', '-x', '.text', object]).match(/0x.*/g).join();
    const differing = samples
      .flatMap(({ files }) => files)
      .filter((file, i) => codeOf(shipped(file)) !== codeOf(objects[i]));
    expect(differing).toEqual([]);
  });
});
