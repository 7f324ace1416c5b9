/**
 * Runs before `npm pack`, and with --done after it. It only adds files that git ignores and that a
 * checkout never loads in place of its own, so an interrupted pack does no harm.
 */
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compileTypeScript } from './build/compile.ts';
import { prebuild, SHIPPED, type Target } from './build/prebuild.ts';
import { buildFolder, ROOT } from './shared/paths.ts';

const { done } = parseArgs({ options: { done: { type: 'boolean' } } }).values;
const PREBUILDS = join(ROOT, 'prebuilds');

/** The addon in build/Release suits this machine alone. Only an install from git packs it. */
const IGNORE_LOCAL_ADDON = join(buildFolder('Release'), '.npmignore');

async function addPrebuilds(): Promise<void> {
  const linked = new Map<Target, string>();
  for (const target of SHIPPED) linked.set(target, await prebuild(target));
  await compileTypeScript();
  for (const [target, path] of linked) {
    mkdirSync(join(PREBUILDS, target), { recursive: true });
    copyFileSync(path, join(PREBUILDS, target, 'aigis.node'));
  }
  writeFileSync(IGNORE_LOCAL_ADDON, '*\n');
}

for (const path of [PREBUILDS, IGNORE_LOCAL_ADDON]) rmSync(path, { recursive: true, force: true });
if (!done) {
  await addPrebuilds().catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
