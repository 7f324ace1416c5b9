/** Mutation testing for C: plants one fault at a time in a copy of the checkout, and runs vitest. */
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/shared/paths.ts';

/** A branch that is never taken, a call that is lost, an operand that is ignored, and an edge. */
const FAULTS = [
  [/(?<=\bif )\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)/g, (test) => `(${test} && 0)`],
  [/(?<=^ +)(?!return)[a-z_]+\(.*\);$/gm, (call) => `(void)sizeof(({ ${call} 0; }));`],
  [/ && /g, () => ' && 1 | !!'],
  [/ \|\| /g, () => ' || 0 & !!'],
  [/(?<!for \(.*) [<>]=? /g, (was) => (was.includes('=') ? was.replace('=', '') : ` ${was[1]}= `)],
];

const WARNINGS = [
  'parentheses',
  'logical-not-parentheses',
  'bool-compare',
  'type-limits',
  'uninitialized',
  'maybe-uninitialized',
];
const QUIET = `#ifdef __clang__
#pragma clang diagnostic ignored "-Weverything"
#else
${WARNINGS.map((warning) => `#pragma GCC diagnostic ignored "-W${warning}"`).join('\n')}
#endif
`;

function* mutantsOf(source: string) {
  const blank = (text) => text.replace(/./g, ' ');
  const code = source.replace(/\/\*[\s\S]*?\*\/|^#.*|(ASSERT|_Static_assert)\([^;]*;/gm, blank);
  for (const [pattern, fault] of FAULTS) {
    for (const { 0: was, index } of code.matchAll(pattern)) {
      const before = source.slice(0, index).split('\n');
      yield {
        text: QUIET + source.slice(0, index) + fault(was) + source.slice(index + was.length),
        shown: `${before.length}:${before.at(-1).length}: ${was}  =>  ${fault(was)}`.replace(
          /\s*\n\s*/g,
          ' ',
        ),
      };
    }
  }
}

function copyCheckout(copy: string) {
  rmSync(copy, { recursive: true, force: true });
  const listed = execFileSync('git', ['ls-files', '-co', '--exclude-standard'], { cwd: ROOT });
  for (const file of [...`${listed}`.trim().split('\n'), 'dist']) {
    cpSync(join(ROOT, file), join(copy, file), { recursive: true });
  }
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
}

/** A mutant that does not build is none, and one that hangs has been noticed. */
function outcome(cwd: string, tests: string[], only: string) {
  for (const file of tests) {
    const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--bail=1', file, '-t', only];
    const { status, stderr } = spawnSync('timeout', ['-sKILL', '60', 'node', ...vitest], { cwd });
    if (status !== 0) return `${stderr}`.includes(': error: ') ? 'unbuilt' : 'died';
  }
  return 'survived';
}

/** `only` picks tests by name. `file` gives the path of this area's file with some ending. */
export function mutateC({ mutate, tests, only = '' }, file) {
  const copy = file('copy');
  copyCheckout(copy);
  if (outcome(copy, tests, only) !== 'survived') throw new Error('The tests fail with no fault');

  const known = existsSync(file('json')) ? JSON.parse(readFileSync(file('json'), 'utf8')) : {};
  const titles = [];
  for (const path of mutate) {
    const source = readFileSync(join(copy, path), 'utf8');
    for (const { text, shown } of mutantsOf(source)) {
      const title = `${path}:${shown}`;
      titles.push(title);
      if (known[title] === 'died') continue;
      writeFileSync(join(copy, path), text);
      known[title] = outcome(copy, tests, only);
      console.log(`${known[title]}: ${title}`);
      writeFileSync(file('json'), JSON.stringify(known));
    }
    writeFileSync(join(copy, path), source);
  }
  const those = (result) => titles.filter((title) => known[title] === result);
  return { died: those('died').length, survivors: those('survived') };
}
