/**
 * Runs before `npm pack`, and with --done after it. Until its last step it only adds files that git
 * ignores and that a checkout never loads in place of its own, so an interrupted pack does no harm.
 */
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import manifest from '../package.json' with { type: 'json' };
import { compileTypeScript } from './build/compile.ts';
import { prebuild, SHIPPED, type Target } from './build/prebuild.ts';
import { buildFolder, ROOT } from './shared/paths.ts';

const { done } = parseArgs({ options: { done: { type: 'boolean' } } }).values;
const PREBUILDS = join(ROOT, 'prebuilds');

/** The addon in build/Release suits this machine alone. Only an install from git packs it. */
const IGNORE_LOCAL_ADDON = join(buildFolder('Release'), '.npmignore');

/** yarn and Bun build from git only by this script, and npm warns of a tarball that has it. */
function setPrepare(prepare: string | undefined): void {
  const edited = { ...manifest, scripts: { ...manifest.scripts, prepare } };
  writeFileSync(join(ROOT, 'package.json'), `${JSON.stringify(edited, undefined, 2)}\n`);
}

function undo(): void {
  for (const path of [PREBUILDS, IGNORE_LOCAL_ADDON])
    rmSync(path, { recursive: true, force: true });
  if (!('prepare' in manifest.scripts)) setPrepare('node scripts/prepare.js');
}

async function makeReady(): Promise<void> {
  const linked = new Map<Target, string>();
  for (const target of SHIPPED) linked.set(target, await prebuild(target));
  await compileTypeScript();
  for (const [target, path] of linked) {
    mkdirSync(join(PREBUILDS, target), { recursive: true });
    copyFileSync(path, join(PREBUILDS, target, 'aigis.node'));
  }
  writeFileSync(IGNORE_LOCAL_ADDON, '*\n');
  setPrepare(undefined);
}

undo();
// pnpm also runs this for an install from git, which needs only what scripts/prepare.js built.
if (!done && ['pack', 'publish'].includes(process.env.npm_command ?? '')) {
  await makeReady().catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
