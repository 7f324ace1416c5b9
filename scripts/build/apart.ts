/** Keeping some files of dist/ out of a bundle, which then imports them. */
import { join, posix, relative, sep } from 'node:path';
import type { Plugin } from 'esbuild';

/** There must be one AigisError class, for `instanceof`, so every bundle keeps this apart. */
const ERRORS = 'ts/shared/errors';

/** How one file imports another. Paths are in dist/, without `.js`. */
export const specifier = (from: string, to: string): string =>
  `./${posix.relative(posix.dirname(from), to)}.js`.replace('./../', '../');

export function keepingApart(dist: string, output: string, ...others: string[]): Plugin {
  return {
    name: 'keeping-apart',
    setup: ({ onResolve }) =>
      onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
        const imported = relative(dist, join(resolveDir, path)).replaceAll(sep, '/');
        const file = [ERRORS, ...others].find((file) => `${file}.js` === imported);
        return file ? { path: specifier(output, file), external: true } : undefined;
      }),
  };
}
