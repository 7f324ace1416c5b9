/** One build of the library for all of the test files. A member is kept until its sources change. */
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { armTool, buildLibrary, compileMember, members } from '../../scripts/m4/build.ts';
import { buildFolder, ROOT } from '../../scripts/shared/paths.ts';

/** The folder that `fill` makes from these files, which other test files may be making too. */
function kept(files: string[], key: string, fill: (folder: string) => void) {
  const hash = createHash('sha256').update(key);
  for (const path of files) hash.update(path).update(readFileSync(join(ROOT, path)));
  const folder = join(buildFolder('test-m4'), `built-${hash.digest('hex').slice(0, 16)}`);
  if (existsSync(folder)) return folder;
  const scratch = mkdtempSync(join(buildFolder('test-m4'), 'building-'));
  fill(scratch);
  try {
    renameSync(scratch, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
    rmSync(scratch, { recursive: true });
  }
  return folder;
}

/** Gives the archive's path. `declassify` is as for members(). */
export function builtLibrary(declassify?: string) {
  const headers = readdirSync(join(ROOT, 'native'), { recursive: true })
    .filter((path) => /\.(?![cS]$)\w+$/.test(path))
    .map((path) => `native/${path}`)
    .sort();
  const compiler = armTool('gcc', '--version');
  const objects = Object.entries(members(declassify)).map(([name, sources]) => {
    const object = (folder) => join(folder, `${name}.o`);
    const inputs = [...sources, ...headers, 'scripts/m4/build.ts'];
    return object(kept(inputs, compiler, (folder) => compileMember(object(folder), sources)));
  });
  return join(
    kept([], objects.join(), (folder) => buildLibrary(folder, objects)),
    'libaigis-m4.a',
  );
}
