/** Imports run one way. */
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../../scripts/shared/paths.ts';

const PRODUCT = ['cli', 'device-bridge', 'ts', 'wasm', 'native'];

/** The other top folders that each may import or include from. */
const ALLOWED = {
  ...Object.fromEntries(PRODUCT.map((folder, i) => [folder, PRODUCT.slice(i + 1)])),
  examples: [],
  scripts: ['ts', 'native', 'package.json'],
  bench: [...PRODUCT, 'scripts', 'dist', 'package.json'],
  test: [...PRODUCT, 'scripts', 'examples', 'dist', 'package.json'],
};

const RELATIVE = /^(?:#include|(?:import|export|\}).* from|import) ["'](\.\.\/[^"']*)["']/gm;

function importsOf(folder: string) {
  return readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => /\.(ts|m?js|[chS]|cc|inc)$/.test(name))
    .map((name) => join(folder, name))
    .flatMap((file) =>
      [...readFileSync(join(ROOT, file), 'utf8').matchAll(RELATIVE)].map(([, path]) => ({
        file,
        reaches: join(dirname(file), path).split(sep)[0],
      })),
    );
}

it.each(Object.entries(ALLOWED))('%s imports only from %j', (folder, allowed) => {
  const strays = importsOf(folder).filter(({ reaches }) => ![folder, ...allowed].includes(reaches));
  expect(strays).toEqual([]);
});
