/**
 * Bundlers resolve an entry's `#imports` for their host. For two hosts the build does: a page with
 * an import map cannot, and Node would take 3 ms longer over the extra files.
 */
import { join } from 'node:path';
import { build, type Platform } from 'esbuild';
import { writeTo } from '../shared/paths.ts';
import { keepingApart, specifier } from './apart.ts';

/** Paths in dist/, without `.js`. Users' import maps name the files for pages. */
export const ENTRIES = [
  { source: 'ts/index', node: 'node/kem', page: 'ts/wasm' },
  { source: 'ts/hybrid/index', node: 'node/hybrid', page: 'ts/hybrid/web' },
  { source: 'ts/ciphers/index', node: 'node/ciphers', page: 'ts/ciphers/wasm' },
  // In Node it shares its files with aigis-kem/net.
  { source: 'ts/session/index', page: 'ts/session' },
];

async function resolveFor(
  platform: Platform,
  dist: string,
  source: string,
  output: string,
): Promise<void> {
  await build({
    absWorkingDir: dist,
    entryPoints: [`${source}.js`],
    outfile: `${output}.js`,
    bundle: true,
    format: 'esm',
    platform,
    packages: 'external',
    plugins: [keepingApart(dist, output)],
  });
  writeTo(join(dist, `${output}.d.ts`), `export * from '${specifier(output, source)}';\n`);
}

export async function resolveEntries(dist: string): Promise<void> {
  for (const { source, node, page } of ENTRIES) {
    if (node) await resolveFor('node', dist, source, node);
    await resolveFor('browser', dist, source, page);
  }
}
