/** Builds the Node addon from CMakeLists.txt, with cmake-js. */
import { copyFileSync, existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { buildFolder, ROOT, writeTo } from '../shared/paths.ts';
import { nodeProgram, run } from '../shared/run.ts';

/** No link-time optimisation: the objects that the constant-time check reads are what runs. */
export const ADDON_FLAGS: string[] = ['-O3', '-DNDEBUG', '-fPIC', '-fvisibility=hidden'];

/** Builds what has changed, in a folder of that name under build/, and gives the addon's path. */
export async function buildAddon(
  name: string,
  architecture: string,
  variables: Record<string, string>,
): Promise<string> {
  const folder = buildFolder(name);
  // CMake holds on to the paths and the compilers of its first run.
  const stamp = join(folder, 'settings.json');
  const settings = JSON.stringify([ROOT, process.env.CC, process.env.CXX, variables]);
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== settings) {
    rmSync(folder, { recursive: true });
  }
  const flags = [
    ...['--out', folder, '--arch', architecture, '--log-level', 'error'],
    ...['--parallel', `${availableParallelism()}`],
    ...Object.entries(variables).map(([variable, value]) => `--CD${variable}=${value}`),
  ];
  if (!existsSync(stamp)) {
    await run(nodeProgram('cmake-js', 'cmake-js', 'configure', ...flags));
    writeTo(stamp, settings);
  }
  await run(nodeProgram('cmake-js', 'cmake-js', 'build', ...flags));
  return join(folder, 'Release/aigis.node');
}

/** Builds build/Release/aigis.node for this machine, with `CC` and `CXX` if they are set. */
export async function compileAddon(): Promise<void> {
  if (process.platform === 'win32') throw new Error('Only `npm pack` builds the Windows addon.');
  const variables = { AIGIS_WERROR: process.env.AIGIS_WERROR ?? '' };
  const linked = await buildAddon('addon', process.arch, variables);
  // It appears whole, by a rename: a truncated library would kill Node with SIGBUS.
  copyFileSync(linked, `${linked}.copy`);
  renameSync(`${linked}.copy`, join(buildFolder('Release'), 'aigis.node'));
}
