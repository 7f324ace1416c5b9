import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout's top folder. */
export const ROOT: string = fileURLToPath(new URL('../..', import.meta.url));

/** A folder under build/, made if it is missing. */
export function buildFolder(...parts: string[]): string {
  const folder = join(ROOT, 'build', ...parts);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Writes a file, in a folder that is made if it is missing. */
export function writeTo(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** A folder's files that end in `ending`, sorted, as paths from the top of the checkout. */
export function filesIn(folder: string, ending: string): string[] {
  if (!existsSync(join(ROOT, folder))) return [];
  return readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => `${folder}/${name}`);
}
