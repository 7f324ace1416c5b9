import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, inject, it } from 'vitest';
import manifest from '../../package.json';
import { FASTEST } from '../../scripts/shared/cpu.ts';
import { ROOT } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { requireTool } from '../../scripts/shared/tools.ts';
import { INSTALL_MS, NPM_INSTALL, ONLINE, project, repository, sh } from './install.ts';
import { exchanged, probe } from './probe.ts';

const url = (folder = repository()) => `git+${pathToFileURL(folder)}`;

/** A PATH with these programs and no others. */
function pathWith(...programs: string[]) {
  const folder = join(inject('scratch'), 'bin');
  mkdirSync(folder);
  for (const name of programs) symlinkSync(sh(ROOT, ['which', name]).trim(), join(folder, name));
  return folder;
}

describeWith(['gcc', 'cmake', 'time'], 'an install from a git URL', () => {
  it('builds the addon, for import and require', { timeout: INSTALL_MS }, () => {
    const folder = project('git', [...NPM_INSTALL, url()]);
    expect(existsSync(join(folder, 'node_modules/aigis-kem/build/Release/aigis.node'))).toBe(true);
    expect(probe(folder, 'import')).toMatchObject(exchanged(FASTEST));
    expect(probe(folder, 'require')).toMatchObject(exchanged(FASTEST));
  });

  it('falls back to WebAssembly, with no compiler', { timeout: INSTALL_MS }, () => {
    const folder = project('bare', [...NPM_INSTALL, url()], {
      PATH: pathWith('node', 'npm', 'git', 'sh', 'sed', 'basename', 'uname'),
    });
    expect(probe(folder, 'import')).toMatchObject({
      ...exchanged('wasm-simd'),
      reason: expect.stringContaining('missing'),
    });
  });
});

/**
 * Installers differ in which scripts they run and which files they keep. So in these tests the build
 * copies this checkout's, unless AIGIS_FULL_INSTALLS is set.
 */
function quickRepository() {
  if (process.env.AIGIS_FULL_INSTALLS) return repository();
  return repository('quick', (folder) => {
    const { tsx, esbuild } = manifest.devDependencies;
    const lean = { ...manifest, devDependencies: { tsx, esbuild } };
    writeFileSync(join(folder, 'package.json'), JSON.stringify(lean));
    sh(folder, [...NPM_INSTALL, '--package-lock-only', '--ignore-scripts'], ONLINE);
    writeFileSync(
      join(folder, 'scripts/build.ts'),
      `import { cpSync } from 'node:fs';
       for (const path of ['dist', 'build/Release']) {
         cpSync(${JSON.stringify(ROOT)} + path, path, { recursive: true });
       }`,
    );
  });
}

describeWith(['pnpm', 'yarn', 'bun', 'time'], 'an install from a git URL, without zig', () => {
  const source = () => url(quickRepository());
  const noTools = () => ({ XDG_CACHE_HOME: join(inject('scratch'), 'cache') });
  const slow = { timeout: INSTALL_MS };

  it('works with pnpm', slow, () => {
    const commit = sh(quickRepository(), ['git', 'rev-parse', 'HEAD']).trim();
    const allowed = `allowBuilds:\n  "aigis-kem@${source()}#${commit}": true\n`;
    const store = `--store-dir=${join(inject('scratch'), 'pnpm')}`;
    const command = [requireTool('pnpm'), 'add', store, source()];
    const folder = project('pnpm', command, noTools(), { 'pnpm-workspace.yaml': allowed });
    expect(probe(folder, 'import')).toMatchObject(exchanged(FASTEST));
  });

  it('works with yarn 1', slow, () => {
    const env = { ...noTools(), YARN_REGISTRY: sh(ROOT, ['npm', 'get', 'registry']).trim() };
    const folder = project('yarn', [requireTool('yarn'), 'add', source()], env);
    expect(probe(folder, 'import')).toMatchObject(exchanged(FASTEST));
  });

  it('works with bun, which must trust it', slow, () => {
    const folder = project('bun', [requireTool('bun'), 'add', '--trust', source()], noTools());
    expect(probe(folder, 'import')).toMatchObject(exchanged(FASTEST));
  });

  it('works with npm install -g', slow, () => {
    const folder = project('global', [...NPM_INSTALL, '-g', '--prefix=.', source()], noTools());
    expect(probe(join(folder, 'lib'), 'import')).toMatchObject(exchanged(FASTEST));
    expect(sh(folder, ['bin/aigis-kem', '--version']).trim()).toBe(manifest.version);
  });
});
