import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout's top folder. */
export const ROOT: string = fileURLToPath(new URL('..', import.meta.url));

/** A folder under build/, made if it is missing. */
export function buildFolder(...parts: string[]): string {
  const folder = join(ROOT, 'build', ...parts);
  mkdirSync(folder, { recursive: true });
  return folder;
}
