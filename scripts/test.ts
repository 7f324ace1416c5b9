/**
 * Builds, lints, then runs vitest, which gets any other arguments. Alone it runs the quick tests.
 * Named tests run with the tools that are there. With --all, it first installs the missing tools.
 */
import { spawnSync } from 'node:child_process';
import { ROOT } from './shared/paths.ts';
import { type Command, nodeProgram } from './shared/run.ts';
import { obtainTools, TOOL_NAMES } from './shared/tools.ts';

const given = process.argv.slice(2);
const forVitest = given.filter((argument) => argument !== '--all');
const env = { ...process.env, AIGIS_WERROR: '1', AIGIS_TESTS: given.length > 0 ? '' : 'quick' };

function step(title: string, [program, ...args]: Command): void {
  console.log(title);
  const { status } = spawnSync(program, args, { cwd: ROOT, env, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

// A tool that cannot be had is reported later, by each suite that needs it.
if (given.includes('--all')) await obtainTools(TOOL_NAMES);
// Windows has no addon of its own making, and tests the one in prebuilds/.
const addon = process.platform === 'win32' ? ['--no-addon'] : [];
step('Building', nodeProgram('tsx', 'tsx', 'scripts/build.ts', ...addon));
step('Linting', nodeProgram('tsx', 'tsx', 'scripts/lint.ts'));
step('Testing', nodeProgram('vitest', 'vitest', 'run', ...forVitest));
