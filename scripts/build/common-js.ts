/** The package as CommonJS, derived from its ES modules. */
import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { build, type Plugin } from 'esbuild';
import manifest from '../../package.json' with { type: 'json' };
import { ROOT } from '../shared/paths.ts';
import { ENTRIES } from './entries.ts';

/** A folder with its own package.json does not see the package's `imports`, so they become paths. */
function pathOfImport(name: string, importer: string, dist: string): string {
  const { '#host': host, '#wasm/*': modules } = manifest.imports;
  const target = name === '#host' ? host.node : modules.default.replace('*', basename(name));
  return `./${relative(dirname(importer), join(dist, '..', target)).replaceAll(sep, '/')}`;
}

/** The `browser` field gives a page's bundler the other `#host`. */
const SCOPE = { type: 'commonjs', browser: { './ts/hosts/node.js': './ts/hosts/web.js' } };

function filesUnder(dist: string, pattern: RegExp): string[] {
  return ['ts', 'device-bridge']
    .flatMap((folder) => {
      const names = readdirSync(join(dist, folder), { recursive: true, encoding: 'utf8' });
      return names.map((name) => join(folder, name));
    })
    .filter((path) => pattern.test(path));
}

/** The path from a CommonJS file to an ES module, by default the one it is made of, in quotes. */
function twinOf(path: string, module = path): string {
  return JSON.stringify('../'.repeat(path.split(sep).length) + module.replaceAll(sep, '/'));
}

/**
 * Each file stays a file, so that all subpaths share one AigisError. noble and scure publish only
 * ES modules, and are compiled into the files that use them.
 */
function fileByFile(dist: string): Plugin {
  return {
    name: 'file-by-file',
    setup({ onResolve, onLoad }): void {
      onResolve({ filter: /./ }, ({ kind, importer, path }) => {
        if (path.startsWith('#'))
          return { path: pathOfImport(path, importer, dist), external: true };
        const ours = kind !== 'entry-point' && importer.startsWith(dist);
        return ours && !/^@(noble|scure)\//.test(path) ? { path, external: true } : undefined;
      });
      // A file finds the addon and the firmware from the place of its ES module.
      onLoad({ filter: /\.js$/ }, ({ path }) => {
        const twin = twinOf(relative(dist, path));
        const url = `require('node:url').pathToFileURL(__dirname + '/' + ${twin}).href`;
        return { contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', url) };
      });
    },
  };
}

/**
 * For jest, whose `require` cannot load an ES module, and for TypeScript's `module: node16`. Node
 * and bundlers take the ES modules for `require` too, so a program never holds two copies.
 */
export async function addCommonJs(dist: string): Promise<void> {
  const outdir = join(dist, 'cjs');
  const files = filesUnder(dist, /(?<!(hybrid.web|ciphers.wasm|ts.session))\.js$/);
  await build({
    absWorkingDir: ROOT,
    entryPoints: files.map((path) => join(dist, path)),
    outbase: dist,
    outdir,
    bundle: true,
    format: 'cjs',
    target: 'es2022',
    // The output names its sources, which must not differ from checkout to checkout.
    preserveSymlinks: true,
    minifyWhitespace: true,
    plugins: [fileByFile(dist)],
  });
  // A tracer may follow `require` here while Node goes to the ES module, so each file names its own.
  for (const path of files) {
    const entry = ENTRIES.find(({ source }) => join(`${source}.js`) === path);
    const twin = twinOf(path, entry?.node && `${entry.node}.js`);
    appendFileSync(join(outdir, path), `() => require.resolve(${twin});\n`);
  }
  for (const path of filesUnder(dist, /\.d\.ts$/)) cpSync(join(dist, path), join(outdir, path));
  writeFileSync(join(outdir, 'package.json'), JSON.stringify(SCOPE));
}
