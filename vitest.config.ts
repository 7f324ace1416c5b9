import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { ROOT } from './scripts/shared/paths.ts';
import { summary } from './test/support/summary.ts';

export default defineConfig({
  // Tests that import ts/ itself find the addon from where that file lies in the package.
  resolve: { alias: { '../addon-paths.ts': join(ROOT, 'dist/ts/addon-paths.js') } },
  test: {
    include: ['test/**/*.test.ts', 'bench/test/*.test.ts'],
    globalSetup: 'test/package/scratch.ts',
    reporters: ['default', summary],
    // vitest would leave one core idle, which is half of a small CI machine.
    maxWorkers: '100%',
    // Reading these certificates triples Node's start, and only the tests' installers need them.
    env: { NODE_EXTRA_CA_CERTS: '', INSTALLERS_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS ?? '' },
    testTimeout: 120_000,
    hookTimeout: 300_000,
    teardownTimeout: 60_000,
  },
});
