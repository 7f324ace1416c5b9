/** Cross-compiles the Cortex-M4 library, and images that link with it. */
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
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

/** Portable C, which needs only aigis.h's KEM functions and wipe_stack(). */
export const SESSION_SOURCES: string[] = [
  ...sourcesIn('native/m4/session'),
  ...['native/hash/digest.c', 'native/hash/sha256.c'],
  ...['native/ciphers/portable/stream.c', 'native/ciphers/portable/poly1305.c'],
];

/** One object of the archive. The linker takes it whole or not at all. */
interface Member {
  name: string;
  sources: string[];
}

/** Each member calls only those before it, so a program that uses a KEM alone links just the first. */
const members = (declassify: string): Member[] => [
  {
    name: 'kem',
    sources: [
      ...['native/kem/kem.c', 'native/kem/generated/kems.c', declassify],
      ...sourcesIn('native/m4'),
      ...sourcesIn('native/m4/generated'),
    ],
  },
  { name: 'random', sources: sourcesIn('native/m4/random') },
  {
    name: 'hybrid',
    sources: [
      ...['native/hybrid/hybrid.c', 'native/hybrid/generated/hybrids.c'],
      ...sourcesIn('native/m4/hybrid'),
      ...sourcesIn('native/curve').filter((path) => path !== 'native/curve/portable.c'),
      ...sourcesIn('native/curve/m4'),
    ],
  },
  { name: 'session', sources: SESSION_SOURCES },
];

/** These have no hot loop, and their frames are smaller when they are compiled for size. */
const COMPILED_FOR_SIZE = /^native\/(kem\/|hybrid\/hybrid|m4\/(pke|sponge|random|session))/;

/** Runs one of the cross tools, such as `gcc` or `objcopy`, in the checkout. Returns its output. */
export function armTool(name: string, ...args: string[]): string {
  requireTool('arm-gcc');
  const options = { cwd: ROOT, encoding: 'utf8', maxBuffer: 1 << 26 } as const;
  return execFileSync(`arm-none-eabi-${name}`, args, options);
}

function compileMember(folder: string, { name, sources }: Member): string {
  const [small, object] = [join(folder, 'small.o'), join(folder, `${name}.o`)];
  const forSize = sources.filter((path) => COMPILED_FOR_SIZE.test(path));
  const others = sources.filter((path) => !forSize.includes(path));
  armTool('gcc', ...LIBRARY_FLAGS, '-Os', ...forSize, '-o', small);
  armTool('gcc', ...LIBRARY_FLAGS, small, ...others, '-o', object);
  return object;
}

/**
 * Keeps the library's inner names out of a program's way. Those that one member takes from another
 * get a prefix, and the rest become local. No function takes a float or an enum, so without its ABI
 * attributes an object links with soft-float and hard-float code alike.
 */
function hideInnerNames(objects: string[]): void {
  const isPublic = (name: string): boolean => name.startsWith('aigis_') && name !== 'aigis_kems';
  const imported = armTool('nm', '--undefined-only', ...objects).match(/(?<= U )\w+/g) ?? [];
  const renames = [...new Set(imported)]
    .filter((name) => !isPublic(name))
    .map((name) => `--redefine-sym=${name}=aigis_inner_${name}`);
  const exported = ['--wildcard', '-G', '!aigis_kems', '-G', 'aigis_*'];
  for (const object of objects) {
    armTool('objcopy', ...renames, ...exported, '--remove-section=.ARM.attributes', object);
  }
}

/** Writes libaigis-m4.a and aigis.h into `folder`, and returns the library's path. A test may
 * replace `declassify`. */
export function buildLibrary(folder: string, declassify = 'native/common/declassify.c'): string {
  const library = join(folder, 'libaigis-m4.a');
  const objects = members(declassify).map((member) => compileMember(folder, member));
  hideInnerNames(objects);
  rmSync(library, { force: true });
  armTool('ar', 'rcsD', library, ...objects);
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
