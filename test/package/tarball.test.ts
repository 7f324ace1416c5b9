import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../../scripts/shared/paths.ts';
import { nodeProgram } from '../../scripts/shared/run.ts';
import { describeInstalled, installed, sh, tarball, workspace } from './install.ts';

const manifest = () =>
  JSON.parse(readFileSync(join(installed(), 'node_modules/aigis-kem/package.json'), 'utf8'));

describeInstalled('the tarball', [], () => {
  it('has no script that runs on install', () => {
    const scripts = Object.keys(manifest().scripts);
    expect(scripts.filter((name) => /^(pre|post)?(install|prepare)$/.test(name))).toEqual([]);
  });

  it('holds the product, and no sources, tests or local builds', () => {
    const paths = sh(ROOT, ['tar', 'tf', tarball()]).replaceAll('package/', '').trim().split('\n');
    expect(paths.filter((path) => path.endsWith('.node')).sort()).toEqual([
      'prebuilds/linux-arm64/aigis.node',
      'prebuilds/linux-x64/aigis.node',
      'prebuilds/win32-x64/aigis.node',
    ]);
    expect(
      paths.filter((path) =>
        /^(build|native(?!\/m4\/firmware\/\w+\.)|scripts|test|ts)\//.test(path),
      ),
    ).toEqual([]);
    expect(paths).toEqual(
      expect.arrayContaining([
        'LICENSE',
        'docs/install.md',
        'dist/wasm/generated/kem.wasm',
        'device-bridge/generated/firmware.bin',
      ]),
    );
  });

  it('passes publint', () => {
    const report = sh(ROOT, [...nodeProgram('publint', 'publint', '--strict', tarball())]);
    expect(report).toContain('All good!');
  });

  it('passes attw', () => {
    const attw = nodeProgram('@arethetypeswrong/cli', 'attw', tarball());
    expect(sh(ROOT, [...attw])).toContain('No problems found');
  });

  it('has types that need no other package, and that reject a wrong argument', () => {
    const subpaths = Object.keys(manifest().exports).filter((path) => !/\.\w+$|net/.test(path));
    const folder = workspace('types', {
      'all.mts': subpaths
        .map((path, i) => `export * as m${i} from 'aigis-kem${path.slice(1)}';`)
        .join('\n'),
      'use.cts': `import { aigis768 } from 'aigis-kem';
        export const key: Uint8Array<ArrayBuffer> = aigis768.keygen().publicKey;
        // @ts-expect-error
        aigis768.encapsulate('text');`,
      'tsconfig.json': '{ "compilerOptions": { "strict": true, "module": "nodenext" } }',
    });
    expect(sh(folder, [...nodeProgram('typescript', 'tsc', '--noEmit')])).toBe('');
  });

  it("has types for aigis-kem/net that need only Node's", () => {
    const typeRoots = [join(ROOT, 'node_modules/@types')];
    const compilerOptions = { strict: true, module: 'nodenext', types: ['node'], typeRoots };
    const folder = workspace('net types', {
      'use.mts': "export * from 'aigis-kem/net';",
      'tsconfig.json': JSON.stringify({ compilerOptions }),
    });
    expect(sh(folder, [...nodeProgram('typescript', 'tsc', '--noEmit')])).toBe('');
  });
});
