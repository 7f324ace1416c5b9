/**
 * `npm run test:mutation -- [AREA…]`: Stryker on the code that decides who gets in and what is
 * released. It keeps its results in build/mutation, and a second run repeats only what has changed.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { buildFolder, ROOT } from '../../scripts/shared/paths.ts';
import { AREAS } from './areas.ts';

const LEAST_SCORE = 90;
/** Fetched on first use, since no install or CI run needs them. */
const PACKAGES = ['core', 'vitest-runner'].map(
  (name) => `--package=@stryker-mutator/${name}@9.6.1`,
);

function survivors(report) {
  return Object.entries(report.files).flatMap(([file, { source, mutants }]) =>
    mutants
      .filter(({ status }) => status === 'Survived' || status === 'NoCoverage')
      .sort((a, b) => a.location.start.line - b.location.start.line)
      .map(({ location: { start, end }, replacement }) => {
        const line = source.split('\n')[start.line - 1];
        const was = line.slice(
          start.column - 1,
          end.line > start.line ? undefined : end.column - 1,
        );
        return `${file}:${start.line}: ${was}  =>  ${replacement.replace(/\s+/g, ' ')}\n`;
      }),
  );
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(AREAS)) {
  const { mutate, tests } = AREAS[name];
  const file = (ending) => join(buildFolder('mutation'), `${name}.${ending}`);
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
    tempDirName: `build/mutation/${name}-copy`,
    incremental: true,
    incrementalFile: file('json'),
    reporters: ['clear-text', 'progress-append-only'],
    clearTextReporter: { reportMutants: false, reportTests: false },
    thresholds: { high: LEAST_SCORE, low: LEAST_SCORE, break: LEAST_SCORE },
  };
  writeFileSync(file('config.json'), JSON.stringify(config));
  const env = { ...process.env, AIGIS_MUTATION_TESTS: tests.join() };
  const options = { cwd: ROOT, env, stdio: 'inherit' } as const;
  const { status } = spawnSync(
    'npx',
    [
      '--yes',
      `--package=vitest@${manifest.devDependencies.vitest}`,
      ...PACKAGES,
      'stryker',
      'run',
      file('config.json'),
    ],
    options,
  );
  if (status !== 0) process.exitCode = 1;
  if (!existsSync(file('json'))) continue;
  writeFileSync(file('txt'), survivors(JSON.parse(readFileSync(file('json'), 'utf8'))).join(''));
  console.log(`The mutants that survived are in ${file('txt')}`);
}
