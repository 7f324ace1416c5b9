/** The tests that run in this process, on the mutated source in place of its build. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { ROOT } from '../../scripts/shared/paths.ts';

const source = (path: string) => join(ROOT, path);

const tests = process.env.AIGIS_MUTATION_TESTS.split(',');
/** A file that replaces a module must load the source for itself. */
const apart = tests.filter((file) => readFileSync(source(file), 'utf8').includes('vi.mock('));

export default defineConfig({
  root: ROOT,
  plugins: [
    {
      // The built KEMs and ciphers must throw the same class as the source.
      name: 'one-error-class',
      load: (id) =>
        id === source('ts/shared/errors.ts')
          ? "export * from '../../dist/ts/shared/errors.js';"
          : null,
    },
  ],
  resolve: {
    alias: [
      { find: /^aigis-kem\/(keys|seal|age|net)$/, replacement: source('ts/$1.ts') },
      { find: 'aigis-kem/session', replacement: source('ts/session/index.ts') },
      { find: /^.*\/dist\/ts\/((?!shared).*)\.js$/, replacement: source('ts/$1.ts') },
    ],
  },
  test: {
    include: ['test/mutation/together.ts', ...apart],
    provide: { together: tests.filter((file) => !apart.includes(file)) },
    globalSetup: 'test/package/scratch.ts',
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 20_000,
  },
});
