/** The C core's sources, and a small compiler driver for test and benchmark programs. */
import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { buildFolder, ROOT } from './paths.ts';

const run = promisify(execFile);

/** Files, relative to the checkout, and the flags that only they need. */
export interface SourceGroup {
  files: string[];
  flags?: string[];
}

export function cFilesIn(...folders: string[]): string[] {
  return folders.flatMap((folder) =>
    readdirSync(join(ROOT, folder))
      .filter((file) => file.endsWith('.c'))
      .sort()
      .map((file) => `${folder}/${file}`),
  );
}

export const WARNINGS: string[] = ['-Wall', '-Wextra', '-Werror'];
export const AVX2_FLAGS: string[] = ['-Inative/avx2', '-mavx2', '-mbmi', '-mbmi2', '-mpopcnt'];

export const scheme = (): SourceGroup => ({ files: cFilesIn('native', 'native/generated') });
export const portable = (): SourceGroup => ({ files: cFilesIn('native/portable') });
export const avx2 = (): SourceGroup => ({
  files: cFilesIn('native/avx2', 'native/simd'),
  flags: AVX2_FLAGS,
});

export interface Build {
  /** The folder under build/ that takes the output. */
  name: string;
  compiler: string;
  /** For every file, and for the linker. */
  flags: string[];
}

/** Compiles each group's files, and gives the objects' paths. */
export async function compile(build: Build, groups: SourceGroup[]): Promise<string[]> {
  const objects: string[] = [];
  for (const { files, flags = [] } of groups) {
    for (const file of files) {
      const object = join(buildFolder(build.name), `${file.replaceAll('/', '-')}.o`);
      const options = ['-std=c11', '-Inative', ...WARNINGS, ...build.flags, ...flags];
      await run(build.compiler, [...options, '-c', file, '-o', object], { cwd: ROOT });
      objects.push(object);
    }
  }
  return objects;
}

/** Links objects into a program, and gives its path. */
export async function link(build: Build, program: string, objects: string[]): Promise<string> {
  const path = join(buildFolder(build.name), program);
  await run(build.compiler, [...build.flags, ...objects, '-o', path], { cwd: ROOT });
  return path;
}
