/** Cross-compiles the Cortex-M4 library, and images that link with it. */
import { execFileSync } from 'node:child_process';
import { copyFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '../paths.ts';
import { requireTool } from '../tools.ts';

/** Paths stay relative and there is no debug information, so every checkout gives the same bytes. */
const FLAGS = [
  ...['-mcpu=cortex-m4', '-mthumb', '-mfloat-abi=soft', '-std=c11', '-O2'],
  ...['-Wall', '-Wextra', '-Werror', '-ffunction-sections', '-fdata-sections', '-Inative/m4'],
];

const LIBRARY_SOURCES = ['native/kem.c', 'native/declassify.c', 'native/generated/kems.c'];

/** Runs one of the cross tools, such as `gcc` or `objcopy`, in the checkout. Returns its output. */
export function armTool(name: string, ...args: string[]): string {
  const program = join(dirname(requireTool('arm-gcc')), `arm-none-eabi-${name}`);
  return execFileSync(program, args, { cwd: ROOT, encoding: 'utf8', maxBuffer: 1 << 26 });
}

/** Writes libaigis-m4.a and aigis.h into `folder`, and returns the library's path. */
export function buildLibrary(folder: string): string {
  const object = join(folder, 'aigis.o');
  const library = join(folder, 'libaigis-m4.a');
  armTool(
    'gcc',
    ...FLAGS,
    '-DAIGIS_STREAMING',
    '-r',
    '-nostdlib',
    ...LIBRARY_SOURCES,
    '-o',
    object,
  );
  rmSync(library, { force: true });
  armTool('ar', 'rcsD', library, object);
  copyFileSync(join(ROOT, 'native/m4/aigis.h'), join(folder, 'aigis.h'));
  return library;
}

/** Links sources, libraries and further flags with the start-up code, for an STM32F4. */
export function linkImage(elf: string, ...inputs: string[]): string {
  const link = ['-Tnative/m4/stm32f4.ld', '-nostartfiles', '--specs=nano.specs'];
  armTool(
    'gcc',
    ...FLAGS,
    ...link,
    '-Wl,--gc-sections',
    'native/m4/startup.c',
    ...inputs,
    '-o',
    elf,
  );
  return elf;
}
