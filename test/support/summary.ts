/** Ends a run by naming what it did not check, and counting the results in one line. */
import { relative } from 'node:path';
import type { Reporter, TestCase, TestModule } from 'vitest/node';
import { backendsFor } from '../../scripts/build/backends.ts';
import { cpuHas } from '../../scripts/shared/cpu.ts';
import { LEFT_OUT, UNCHECKED } from '../../scripts/shared/needs.ts';
import { ROOT } from '../../scripts/shared/paths.ts';

function noteOf(test: TestCase): string {
  const result = test.result();
  return (result.state === 'skipped' && result.note) || 'no reason was given';
}

function printLeftOut(tests: TestCase[]): void {
  const needsOf = new Map<string, Set<string>>();
  for (const test of tests) {
    const file = relative(ROOT, test.module.moduleId);
    const needs = noteOf(test).slice(LEFT_OUT.length).split(', ');
    needsOf.set(file, new Set([...(needsOf.get(file) ?? []), ...needs]));
  }
  console.log(`Left out ${tests.length} suites, by file and by what they need:`);
  for (const [file, needs] of [...needsOf].sort())
    console.log(`  ${file}: ${[...needs].join(', ')}`);
  console.log('`npm run test:all` installs the tools and runs them.');
}

function printUncheckedBackends(): void {
  for (const { name, needs } of backendsFor()) {
    const lacking = needs.filter((feature) => !cpuHas(feature)).join(', ');
    const title = name.toUpperCase().replace(/512$/, '-512');
    if (lacking)
      console.log(`The ${title} kernels ran at most in emulation: ${UNCHECKED}${lacking}.`);
  }
}

/** In CI a skip is a failure, unless the machine or the choice of the quick tests is its cause. */
export const summary: Reporter = {
  onTestRunEnd(modules: readonly TestModule[], strayErrors: readonly unknown[]): void {
    const tests = (state: 'passed' | 'failed' | 'skipped'): TestCase[] =>
      modules.flatMap((module) => [...module.children.allTests(state)]);
    // A file that does not load, or a hook that throws, fails without any test failing.
    const broken = modules
      .flatMap((module) => [module, ...module.children.allSuites()])
      .filter((suite) => suite.errors().length > 0);
    let failed = tests('failed').length + broken.length + strayErrors.length;

    // A name filter skips by request, and a broken suite is already counted.
    const filtered = modules.some(({ project }) => project.globalConfig.testNamePattern);
    const skipped = tests('skipped');
    const unasked = filtered ? [] : skipped.filter(({ module }) => module.state() !== 'failed');
    const leftOut = unasked.filter((test) => noteOf(test).startsWith(LEFT_OUT));
    const others = unasked.filter((test) => !leftOut.includes(test));
    const faults = others.filter((test) => !noteOf(test).startsWith(UNCHECKED));

    for (const test of others) console.log(`Skipped "${test.fullName}": ${noteOf(test)}`);
    if (leftOut.length > 0) printLeftOut(leftOut);
    printUncheckedBackends();
    const counted = process.env.CI ? faults.length : 0;
    if (counted > 0) process.exitCode = 1;
    failed += counted;
    const rest = skipped.length > counted ? `, ${skipped.length - counted} skipped` : '';
    console.log(`${tests('passed').length} passed, ${failed} failed${rest}`);
  },
};
