/** Mutation testing for TypeScript, by Stryker. */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { ROOT } from '../../scripts/shared/paths.ts';

/** Fetched on first use, since no install or CI run needs them. */
const PACKAGES = [
  `vitest@${manifest.devDependencies.vitest}`,
  ...['core', 'vitest-runner'].map((name) => `@stryker-mutator/${name}@9.6.1`),
].map((name) => `--package=${name}`);

function shown({ file, source, location: { start, end }, replacement }) {
  const line = source.split('\n')[start.line - 1];
  const was = line.slice(start.column - 1, end.line > start.line ? undefined : end.column - 1);
  return `${file}:${start.line}: ${was}  =>  ${replacement.replace(/\s+/g, ' ')}`;
}

function results(report) {
  const all = Object.entries(report.files).flatMap(([file, { source, mutants }]) =>
    mutants
      .map((mutant) => ({ file, source, ...mutant }))
      .sort((a, b) => a.location.start.line - b.location.start.line),
  );
  const those = (...statuses) => all.filter(({ status }) => statuses.includes(status));
  return {
    died: those('Killed', 'Timeout').length,
    survivors: those('Survived', 'NoCoverage').map(shown),
  };
}

/** `file` gives the path of this area's file with some ending. */
export function mutateTypeScript({ mutate, tests }, file) {
  const config = {
    mutate,
    testRunner: 'vitest',
    vitest: { configFile: 'test/mutation/vitest.config.ts', related: false },
    // The wording of messages decides nothing.
    mutator: { excludedMutations: ['StringLiteral'] },
    // The copy that Stryker works in needs the build, and no tsconfig.
    ignorePatterns: ['/build/*', '!/build/Release', '/native', '/prebuilds'],
    tsconfigFile: 'none',
    disableTypeChecks: false,
    tempDirName: relative(ROOT, file('copy')),
    incremental: true,
    incrementalFile: file('json'),
    reporters: ['progress-append-only'],
  };
  writeFileSync(file('config.json'), JSON.stringify(config));
  const env = { ...process.env, AIGIS_MUTATION_TESTS: tests.join() };
  const command = ['--yes', ...PACKAGES, 'stryker', 'run', file('config.json')];
  execFileSync('npx', command, { cwd: ROOT, env, stdio: 'inherit' });
  return results(JSON.parse(readFileSync(file('json'), 'utf8')));
}
