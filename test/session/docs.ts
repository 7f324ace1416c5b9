import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildFolder, ROOT } from '../../scripts/shared/paths.ts';

/** Saves the first block of code under a heading as `recipe.mjs`, and gives its folder. */
export function saveRecipe(page: string, heading: string, edit = (code: string) => code) {
  const [, section] = readFileSync(join(ROOT, 'docs', page), 'utf8').split(`\n## ${heading}\n`);
  const folder = buildFolder('test', `recipe-${page}`);
  writeFileSync(join(folder, 'recipe.mjs'), edit(section.match(/```ts\n(.*?)```/s)[1]));
  return folder;
}
