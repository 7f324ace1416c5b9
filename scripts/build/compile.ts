/** Builds dist/ from the TypeScript. */
import { chmodSync, cpSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { buildFolder, filesIn, ROOT, writeTo } from '../shared/paths.ts';
import { nodeProgram, run } from '../shared/run.ts';
import { bundleCommands } from './command.ts';
import { addCommonJs } from './common-js.ts';
import { resolveEntries } from './entries.ts';

const MODULES = filesIn('wasm/generated', '.wasm');

/**
 * `#wasm/NAME` for most hosts: source text, which needs no loader in any bundler. biome.json sorts
 * these imports first, since gzip loses up to 800 bytes on hex in the midst of code.
 */
export function embedWasm(): void {
  const sourceOf = (path: string): string => `ts/generated/${basename(path, '.wasm')}-wasm.ts`;
  for (const path of filesIn('ts/generated', '-wasm.ts')) {
    if (!MODULES.map(sourceOf).includes(path)) rmSync(join(ROOT, path));
  }
  for (const path of MODULES) {
    const hex = readFileSync(join(ROOT, path), 'hex');
    writeTo(
      join(ROOT, sourceOf(path)),
      `// Generated from ${path}.\nconst hex: string = '${hex}';\nexport default hex;\n`,
    );
  }
}

/** `#wasm/NAME` for the hosts that run only a module that was imported. Vercel's needs a suffix. */
function addImportedModules(dist: string): void {
  for (const path of MODULES) {
    cpSync(join(ROOT, path), join(dist, path));
    for (const [host, suffix] of Object.entries({ workerd: '', 'edge-light': '?module' })) {
      writeTo(
        join(dist, 'wasm', host, `${basename(path, '.wasm')}.js`),
        `import module from '../generated/${basename(path)}${suffix}';\nexport default module;\n`,
      );
    }
  }
}

/** dist/ is replaced whole at the end, so it never holds a stale file or half of a build. */
export async function compileTypeScript(): Promise<void> {
  // Under a package.json of its own, `#imports` resolve to the new files.
  const staged = buildFolder('package');
  const dist = join(staged, 'dist');
  rmSync(dist, { recursive: true, force: true });
  cpSync(join(ROOT, 'package.json'), join(staged, 'package.json'));
  embedWasm();
  await run(nodeProgram('typescript', 'tsc', '-p', 'tsconfig.build.json', '--outDir', dist));
  addImportedModules(dist);
  await resolveEntries(dist);
  await addCommonJs(dist);
  await bundleCommands(dist);
  for (const path of Object.values(manifest.bin)) chmodSync(join(staged, path), 0o755);
  rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
  renameSync(dist, join(ROOT, 'dist'));
}
