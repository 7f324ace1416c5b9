/** Makes each of the package's commands one file. Loading modules was most of a short run's time. */
import { join, relative, sep } from 'node:path';
import { build, type Plugin } from 'esbuild';
import manifest from '../../package.json' with { type: 'json' };

/** There must be one AigisError class, the addon is found from ts/, and few runs need the bridge. */
const APART = /^(ts\/shared\/errors|ts\/addon-paths|device-bridge\/index)\.js$/;

function keepingApart(dist: string): Plugin {
  return {
    name: 'keeping-apart',
    setup: ({ onResolve }) =>
      onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
        const file = relative(dist, join(resolveDir, path)).replaceAll(sep, '/');
        return APART.test(file) ? { path: `../${file}`, external: true } : undefined;
      }),
  };
}

/** Loads each of Node's own modules at its first use. Importing one loads all that it may need. */
const LAZY_BUILTINS: Plugin = {
  name: 'lazy-builtins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: 'builtin' }));
    onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `let loaded;
        for (const name of ${JSON.stringify(Object.keys(process.getBuiltinModule(path) as object))}) {
          const get = () => (loaded ??= process.getBuiltinModule('${path}'))[name];
          Object.defineProperty(exports, name, { get, enumerable: true });
        }`,
    }));
  },
};

export async function bundleCommands(dist: string): Promise<void> {
  await build({
    absWorkingDir: dist,
    entryPoints: Object.values(manifest.bin).map((path) => join(dist, '..', path)),
    outdir: 'cli',
    allowOverwrite: true,
    bundle: true,
    format: 'esm',
    platform: 'node',
    // The comments that name each source would otherwise differ from checkout to checkout.
    preserveSymlinks: true,
    external: ['aigis-kem', 'age-encryption', 'serialport', 'ws'],
    plugins: [keepingApart(dist), LAZY_BUILTINS],
  });
}
