/** Cross-compiles the addons that the tarball ships, with zig as CMake's toolchain. */
import { basename, join } from 'node:path';
import { buildFolder, filesIn, ROOT } from '../shared/paths.ts';
import { run } from '../shared/run.ts';
import { requireTool } from '../shared/tools.ts';
import { ADDON_FLAGS, buildAddon } from './addon.ts';
import type { Build } from './native.ts';

/** By Node's names for them, with zig's. */
const ZIG_TARGETS = {
  'linux-x64': 'x86_64-linux-gnu.2.17',
  'linux-arm64': 'aarch64-linux-gnu.2.17',
  'win32-x64': 'x86_64-windows-gnu',
  'darwin-arm64': 'aarch64-macos',
};
export type Target = keyof typeof ZIG_TARGETS;

/** The folders of prebuilds/: the targets that the tests can run. */
export const SHIPPED: readonly Target[] = ['linux-x64', 'linux-arm64', 'win32-x64'];

/** zig treats the 512-bit registers as one more extension, and has no names for Arm's versions. */
const ZIG_SPELLINGS: Partial<Record<string, string[]>> = {
  '-mavx512f': ['-mavx512f', '-mevex512'],
  '-march=armv8-a+crypto': ['-mcpu=baseline+aes'],
  '-march=armv8.2-a+sha3': ['-mcpu=baseline+sha3'],
};

export function inZig(flags: string[]): string[] {
  return flags.flatMap((flag) => ZIG_SPELLINGS[flag] ?? flag);
}

function targetFlags(target: Target): string[] {
  return ['-target', ZIG_TARGETS[target], '-mcpu=baseline', '-g0'];
}

/** For tests, to compile some of a target's objects. One of them sees that they are what ships. */
export function prebuiltBy(target: Target): Build {
  return {
    name: `objects-${target}`,
    compiler: requireTool('zig'),
    flags: ['cc', ...targetFlags(target), ...ADDON_FLAGS],
    respell: inZig,
  };
}

async function linkFlags(target: Target): Promise<string[]> {
  // Hiding all but N-API's entry points keeps runtime.cc's operators apart from Node's.
  const exportsMap = join(ROOT, 'scripts/build/zig/exports.map');
  if (target.startsWith('linux')) return [`-Wl,--version-script=${exportsMap}`];
  if (target.startsWith('darwin')) return ['-undefined', 'dynamic_lookup'];

  // Naming the few imports spares zig a minute of building MinGW's start-up code.
  const flags = ['-nostdlib', '-Wl,--entry=DllMain'];
  const nodeApi = 'node_modules/node-api-headers/def/node_api.def';
  for (const names of [nodeApi, ...filesIn('scripts/build/zig', '.def')]) {
    const library = join(buildFolder('windows-imports'), `${basename(names, '.def')}.lib`);
    await run([requireTool('zig'), 'dlltool', '-m', 'i386:x86-64', '-d', names, '-l', library]);
    flags.push(library);
  }
  return flags;
}

/** Gives the path of the linked addon, under build/. */
export async function prebuild(target: Target): Promise<string> {
  return buildAddon(`prebuild-${target}`, target.replace(/.*-/, ''), {
    CMAKE_TOOLCHAIN_FILE: join(ROOT, 'scripts/build/zig/toolchain.cmake'),
    AIGIS_WERROR: '1',
    ZIG: requireTool('zig'),
    ZIG_TARGET_FLAGS: targetFlags(target).join(';'),
    ZIG_LINK_FLAGS: (await linkFlags(target)).map((flag) => `"${flag}"`).join(' '),
  });
}
