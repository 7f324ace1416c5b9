/** A small compiler driver, for test and benchmark programs. */
import { join } from 'node:path';
import { buildFolder } from '../shared/paths.ts';
import { type Command, run, runAll } from '../shared/run.ts';
import type { SourceGroup } from './backends.ts';

export const WARNINGS: string[] = ['-Wall', '-Wextra', '-Werror'];

export interface Build {
  /** The folder under build/ that takes the output. */
  name: string;
  compiler: string;
  /** For every file, and for the linker. They come first, as zig's `cc` must. */
  flags: string[];
  /** In place of `WARNINGS`. */
  warnings?: string[];
  /** Respells a group's flags for this compiler. */
  respell?(flags: string[]): string[];
}

/** Compiles each group's files, and gives the objects' paths. */
export async function compile(build: Build, groups: SourceGroup[]): Promise<string[]> {
  const { name, compiler, warnings = WARNINGS, respell = (flags) => flags } = build;
  const objectOf = (file: string): string =>
    join(buildFolder(name), `${file.replaceAll('/', '-')}.o`);
  const common: Command = [compiler, ...build.flags, '-std=c11', '-Inative', ...warnings];
  await runAll(
    groups.flatMap(({ files, flags = [] }) =>
      files.map(
        (file): Command => [...common, ...respell(flags), '-c', file, '-o', objectOf(file)],
      ),
    ),
  );
  return groups.flatMap(({ files }) => files.map(objectOf));
}

/** Links objects into a program, and gives its path. */
export async function link(build: Build, program: string, objects: string[]): Promise<string> {
  const path = join(buildFolder(build.name), program);
  await run([build.compiler, ...build.flags, ...objects, '-o', path]);
  return path;
}
