/** Builds the addon that the tarball ships, from the same CMakeLists.txt as any other build. */
import { copyFileSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, relative } from 'node:path';
import { buildFolder, ROOT } from './paths.ts';
import { run } from './run.ts';
import { requireTool } from './tools.ts';

/** Each folder of prebuilds/, and zig's name for its target. */
export const TARGETS = { 'linux-x64': 'x86_64-linux-gnu.2.17' };
export type Target = keyof typeof TARGETS;

async function compile(target: Target): Promise<string> {
  const folder = buildFolder('prebuild', target);
  const headers = ['node-api-headers/include', 'node-addon-api'];
  const settings = {
    CMAKE_TOOLCHAIN_FILE: join(ROOT, 'scripts/zig/toolchain.cmake'),
    CMAKE_BUILD_TYPE: 'Release',
    CMAKE_EXPORT_COMPILE_COMMANDS: 'ON',
    CMAKE_JS_INC: headers.map((path) => join(ROOT, 'node_modules', path)).join(';'),
    CMAKE_JS_SRC: join(ROOT, 'scripts/zig/runtime.cc'),
    ZIG: requireTool('zig'),
    ZIG_TARGET: TARGETS[target],
  };
  const cmake = requireTool('cmake');
  const definitions = Object.entries(settings).map(([name, value]) => `-D${name}=${value}`);
  await run([cmake, '-S', ROOT, '-B', folder, ...definitions]);
  await run([cmake, '--build', folder, '--parallel', `${availableParallelism()}`]);
  return folder;
}

/** The object files that the prebuilt addon is linked from, by the path of their source. */
export async function prebuildObjects(target: Target = 'linux-x64'): Promise<Map<string, string>> {
  const folder = await compile(target);
  const commands: { file: string }[] = JSON.parse(
    readFileSync(join(folder, 'compile_commands.json'), 'utf8'),
  );
  const sources = commands.map(({ file }) => relative(ROOT, file));
  return new Map(sources.map((path) => [path, join(folder, 'CMakeFiles/aigis.dir', `${path}.o`)]));
}

/** The addon appears whole, by a rename: a truncated one would kill Node with SIGBUS. */
export async function prebuild(target: Target): Promise<void> {
  const built = join(await compile(target), 'aigis.node');
  const folder = join(ROOT, 'prebuilds', target);
  mkdirSync(folder, { recursive: true });
  copyFileSync(built, join(folder, 'aigis.partial'));
  renameSync(join(folder, 'aigis.partial'), join(folder, 'aigis.node'));
}
