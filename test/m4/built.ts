/** One build of the library for all of the test files, kept until its sources change. */
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { armTool, buildLibrary, compileLibrary } from '../../scripts/m4/build.ts';
import { buildFolder, ROOT } from '../../scripts/shared/paths.ts';

/** Gives the archive's path. `declassify` is as for compileLibrary(). */
export function builtLibrary(declassify?: string) {
  const native = readdirSync(join(ROOT, 'native'), { recursive: true }).map(
    (path) => `native/${path}`,
  );
  const inputs = [...native, 'scripts/m4/build.ts', declassify].filter((path) =>
    /\.\w+$/.test(path),
  );
  const hash = createHash('sha256').update(armTool('gcc', '--version'));
  for (const path of inputs.sort()) hash.update(path).update(readFileSync(join(ROOT, path)));

  const library = join(
    buildFolder('test-m4'),
    `built-${hash.digest('hex').slice(0, 16)}`,
    'libaigis-m4.a',
  );
  if (existsSync(library)) return library;
  const scratch = mkdtempSync(join(buildFolder('test-m4'), 'building-'));
  buildLibrary(scratch, compileLibrary(scratch, declassify));
  try {
    renameSync(scratch, dirname(library));
  } catch (error) {
    if (!existsSync(library)) throw error; // or else another test file was first
    rmSync(scratch, { recursive: true });
  }
  return library;
}
