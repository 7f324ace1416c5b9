/** The steps of a build. Each redoes only what has changed. */
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { filesIn, ROOT } from './paths.ts';
import { nodeProgram, run } from './run.ts';

/** Turns each committed module into source text, which needs no loader in any bundler. */
export function embedWasm(): void {
  mkdirSync(join(ROOT, 'ts', 'generated'), { recursive: true });
  for (const path of filesIn('wasm/generated', '.wasm')) {
    const base64 = readFileSync(join(ROOT, path), 'base64');
    writeFileSync(
      join(ROOT, 'ts', 'generated', `${basename(path, '.wasm')}-wasm.ts`),
      `// Generated from ${path}.\nexport const base64: string = '${base64}';\n`,
    );
  }
}

export async function compileTypeScript(): Promise<void> {
  embedWasm();
  await run(nodeProgram('typescript', 'tsc', '-p', 'tsconfig.build.json'));
  // The entries for workerd import the modules themselves.
  for (const path of filesIn('wasm/generated', '.wasm')) {
    cpSync(join(ROOT, path), join(ROOT, 'dist', path));
  }
  const main = join(ROOT, 'dist/ts/cli/main.js');
  if (existsSync(main)) chmodSync(main, 0o755);
}

export async function compileAddon(): Promise<void> {
  if (!existsSync(join(ROOT, 'CMakeLists.txt'))) return;
  await run(
    nodeProgram('cmake-js', 'cmake-js', 'build', '--parallel', `${availableParallelism()}`),
  );
}
