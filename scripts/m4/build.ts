/** Cross-compiles the Cortex-M4 library, and images that link with it. */
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { WARNINGS } from '../build/native.ts';
import { ROOT } from '../shared/paths.ts';
import { requireTool } from '../shared/tools.ts';

/** Paths stay relative and there is no debug information, so every checkout gives the same bytes. */
const FLAGS = [
  ...['-mcpu=cortex-m4', '-mthumb', '-mfloat-abi=soft', '-std=c11', '-O2', ...WARNINGS],
  ...['-ffunction-sections', '-fdata-sections', '-Inative/m4'],
];

const START_UP = 'native/m4/firmware/startup.c';

const LIBRARY_FLAGS = [
  ...FLAGS,
  ...['-r', '-nostdlib'],
  '-DAIGIS_STREAMING',
  '-fno-tree-loop-distribute-patterns', // or memcpy's loops would become calls to memcpy
  '-fno-peephole2', // it pairs loads and stores into ldrd and strd, which take a cycle more
  '-fno-schedule-insns', // it lengthens live ranges, and the spills cost more than it gains
];

const sourcesIn = (folder: string): string[] =>
  readdirSync(join(ROOT, folder))
    .filter((file) => /\.[cS]$/.test(file))
    .sort()
    .map((file) => `${folder}/${file}`);

/** The drivers. Every image has the start-up code anyway. */
export const HARDWARE: string[] = sourcesIn('native/m4/firmware').filter(
  (path) => path !== START_UP,
);

/** Portable C, which needs only any_kem.h, is_fresh() and wipe_stack(). */
export const SESSION_SOURCES: string[] = [
  ...sourcesIn('native/m4/session'),
  ...['native/hash/digest.c', 'native/hash/sha256.c'],
  ...['native/ciphers/portable/stream.c', 'native/ciphers/portable/poly1305.c'],
];

const rows = (name: string): string => `native/m4/generated/rows/${name}.c`;

/**
 * The archive's objects. The linker takes each whole or not at all, and only for a name that it
 * needs. So what only some KEMs use lies beside their rows, and each list of rows lies alone.
 * A test may replace `declassify`.
 */
export const members = (declassify = 'native/common/declassify.c'): Record<string, string[]> => ({
  lattice: [
    ...['native/kem/kem.c', declassify, rows('shake')],
    ...sourcesIn('native/m4'),
    ...sourcesIn('native/m4/generated'),
  ],
  sm3: [...sourcesIn('native/m4/sm3'), rows('sm3')],
  hybrid: [
    ...['native/hybrid/hybrid.c', rows('hybrids')],
    ...sourcesIn('native/m4/hybrid'),
    ...sourcesIn('native/curve').filter((path) => path !== 'native/curve/portable.c'),
    ...sourcesIn('native/curve/m4'),
  ],
  all_kems: [rows('all_kems')],
  all_hybrids: [rows('all_hybrids')],
  plain: sourcesIn('native/m4/plain'),
  any: sourcesIn('native/m4/any'),
  random: sourcesIn('native/m4/random'),
  session: SESSION_SOURCES,
});

/** These have no hot loop, and their frames are smaller when they are compiled for size. */
const COMPILED_FOR_SIZE =
  /^native\/(kem\/|hybrid\/hybrid|m4\/(pke|sponge|random|session|any|plain|hybrid\/aigis))/;

/** Runs one of the cross tools, such as `gcc` or `objcopy`, in the checkout. Returns its output. */
export function armTool(name: string, ...args: string[]): string {
  requireTool('arm-gcc');
  const options = { cwd: ROOT, encoding: 'utf8', maxBuffer: 1 << 26 } as const;
  return execFileSync(`arm-none-eabi-${name}`, args, options);
}

export function compileMember(object: string, sources: string[]): string {
  const small = `${object}.small.o`;
  const forSize = sources.filter((path) => COMPILED_FOR_SIZE.test(path));
  const others = sources.filter((path) => !forSize.includes(path));
  if (forSize.length > 0) {
    armTool('gcc', ...LIBRARY_FLAGS, '-Os', ...forSize, '-o', small);
    others.unshift(small);
  }
  armTool('gcc', ...LIBRARY_FLAGS, ...others, '-o', object);
  return object;
}

/** The library's objects, with their inner names still global. */
export function compileLibrary(folder: string): string[] {
  mkdirSync(join(folder, 'inner'), { recursive: true });
  return Object.entries(members()).map(([name, sources]) =>
    compileMember(join(folder, 'inner', `${name}.o`), sources),
  );
}

/**
 * Keeps the library's inner names out of a program's way. Those that one member takes from another
 * get a prefix, and the rest become local. No function takes a float or an enum, so without its ABI
 * attributes an object links with soft-float and hard-float code alike.
 */
function hideInnerNames(folder: string, objects: string[]): string[] {
  const imported = armTool('nm', '--undefined-only', ...objects).match(/(?<= [Uw] )\w+/g) ?? [];
  const renames = [...new Set(imported)]
    .filter((name) => !name.startsWith('aigis_'))
    .map((name) => `--redefine-sym=${name}=aigis_inner_${name}`);
  const flags = [...renames, '--wildcard', '-G', 'aigis_*', '--remove-section=.ARM.attributes'];
  return objects.map((object) => {
    const hidden = join(folder, basename(object));
    armTool('objcopy', ...flags, object, hidden);
    return hidden;
  });
}

/** Writes libaigis-m4.a and aigis.h into `folder`, and returns the library's path. */
export function buildLibrary(folder: string, objects = compileLibrary(folder)): string {
  const library = join(folder, 'libaigis-m4.a');
  rmSync(library, { force: true });
  armTool('ar', 'rcsD', library, ...hideInnerNames(folder, objects));
  copyFileSync(join(ROOT, 'native/m4/aigis.h'), join(folder, 'aigis.h'));
  return library;
}

/** Links sources, libraries and further flags with the start-up code, for an STM32F4. */
export function linkImage(elf: string, ...inputs: string[]): string {
  const link = [
    '-Tnative/m4/firmware/stm32f4.ld',
    '-nostartfiles',
    '--specs=nano.specs',
    '-Wl,--gc-sections',
  ];
  armTool('gcc', ...FLAGS, ...link, START_UP, ...inputs, '-o', elf);
  return elf;
}

/** Linker flags that keep these functions in an image, though nothing in it calls them. */
export const keep = (...names: string[]): string[] => names.map((name) => `-Wl,-u,${name}`);

/** Inputs that give an image AIGIS_LINK_ONLY(constant). They go before the library. */
export const linkingOnly = (constant: string): string[] => [
  'scripts/m4/only.c',
  `-DONLY=${constant}`,
];

/** Links just these functions and what they call, for an emulator to call directly. */
export function linkAlone(elf: string, functions: string[], ...inputs: string[]): string {
  const link = [
    '-nostartfiles',
    '-Wl,--gc-sections',
    `-Wl,-e,${functions[0]}`,
    ...keep(...functions),
  ];
  armTool('gcc', ...FLAGS, ...link, ...inputs, '-o', elf);
  return elf;
}

/** Gives a function that finds a symbol, local or global, in an image. */
export function addressesIn(elf: string): (name: string) => number {
  const symbols = armTool('nm', elf).split('\n');
  return (name) => {
    const matches = symbols.filter((line) => line.endsWith(` ${name}`));
    if (matches.length !== 1) throw new Error(`The image has ${matches.length} of ${name}`);
    return Number.parseInt(`${matches[0]}`, 16);
  };
}

/** The bytes of code and tables in an image or a library. */
export function codeBytes(file: string): number {
  return Number(armTool('size', '--totals', file).match(/(\d+).*TOTALS/)?.[1]);
}
