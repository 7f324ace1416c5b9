/** Makes each way into the package's commands one file. Loading modules was most of a short run. */
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { keepingApart } from './apart.ts';

/** The addon is found from ts/, and few runs need the bridge. */
const APART = ['ts/addon-paths', 'device-bridge/index'];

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
  const libraries = ['age-encryption', 'serialport', 'ws'];
  const options: BuildOptions = {
    absWorkingDir: dist,
    outdir: 'cli',
    allowOverwrite: true,
    bundle: true,
    format: 'esm',
    platform: 'node',
    minifyWhitespace: true,
    // The bundles name their sources, and a link's target would be a path of this machine.
    preserveSymlinks: true,
    plugins: [keepingApart(dist, 'cli/main', ...APART), LAZY_BUILTINS],
  };
  await build({
    ...options,
    entryPoints: ['cli/main-all.js', 'cli/age-plugin.js'],
    external: ['aigis-kem', ...libraries],
  });
  // This one has its own copy of the little that it needs of the library.
  const alias = Object.fromEntries(
    ['hybrid', 'ciphers'].map((name) => [`aigis-kem/${name}`, `./ts/${name}/index.js`]),
  );
  await build({ ...options, entryPoints: ['cli/main-files.js'], alias, external: libraries });
}
