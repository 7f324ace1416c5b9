/**
 * Builds after `npm ci`, and for an install from git. It is JavaScript because `npm install -g` and
 * Bun run it without the development dependencies.
 */
import { execSync } from 'node:child_process';
import { cpSync, existsSync, lstatSync, realpathSync, unlinkSync } from 'node:fs';
import { join, sep } from 'node:path';

const { env } = process;
const isPacking = ['pack', 'publish'].includes(env.npm_command ?? '');
const inNpmClone = process.cwd().includes(`${sep}_cacache${sep}tmp${sep}`);

/** @param {string} command */
function run(command) {
  const local = { ...env, npm_config_global: 'false', npm_config_location: 'project' };
  execSync(command, { env: local, stdio: 'inherit' });
}

/**
 * For `npm install -g`, npm replaces the package's folder, dependencies and all, by a link to its
 * temporary clone. It then unpacks through that link, and deletes the clone. This restores the folder.
 */
function replaceLinkToClone() {
  const lib = process.platform === 'win32' ? '' : 'lib';
  const place = join(env.npm_config_global_prefix ?? '', lib, 'node_modules', 'aigis-kem');
  if (!existsSync(place) || !lstatSync(place).isSymbolicLink()) return;
  if (realpathSync(place) !== realpathSync('.')) return;
  unlinkSync(place);
  run('npm prune --omit=dev --ignore-scripts --no-audit --no-fund');
  cpSync('node_modules', join(place, 'node_modules'), { recursive: true, verbatimSymlinks: true });
}

// scripts/pack.ts builds all that is packed, and npm runs this twice in its clone.
if (!isPacking && !(inNpmClone && existsSync('dist'))) {
  const lacksTools = !existsSync('node_modules/tsx');
  if (lacksTools) run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
  run('node --import tsx scripts/build.ts --optional-addon');
}
if (inNpmClone && env.npm_config_global === 'true') replaceLinkToClone();
