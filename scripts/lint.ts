/** Checks the style and types of all code. With --write, it fixes what it can instead. */
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { embedWasm } from './build/compile.ts';
import { ROOT } from './shared/paths.ts';
import { type Command, nodeProgram, run } from './shared/run.ts';
import { findTool, installCommand, type ToolName } from './shared/tools.ts';

const { write } = parseArgs({ options: { write: { type: 'boolean' } } }).values;

/** Files that git tracks or would, apart from generated ones. */
function sources(patterns: string[]): string[] {
  const args = ['ls-files', '-z', '-co', '--exclude-standard', ...patterns, ':!*/generated/*'];
  return execFileSync('git', args, { cwd: ROOT, encoding: 'utf8' })
    .split('\0')
    .filter((path) => path && existsSync(join(ROOT, path)));
}

/** An outside tool's commands. Without the tool they are skipped by name, which fails CI. */
function outside(name: ToolName, patterns: string[], ...argumentLists: string[][]): Command[] {
  const program = findTool(name);
  if (program) return argumentLists.map((args) => [program, ...args, ...sources(patterns)]);
  console.error(`Not checked with ${name}. To install it: ${installCommand(name)}`);
  if (process.env.CI && process.env.AIGIS_TESTS !== 'quick') process.exitCode = 1;
  return [];
}

const c = ['*.c', '*.cc', '*.h'];
const python = ['*.py'];

const commands = write
  ? [
      nodeProgram('@biomejs/biome', 'biome', 'check', '--write'),
      ...outside('clang-format', c, ['-i']),
      ...outside('ruff', python, ['format'], ['check', '--fix']),
    ]
  : [
      nodeProgram('@biomejs/biome', 'biome', 'check', '--error-on-warnings'),
      nodeProgram('typescript', 'tsc'),
      ...outside('clang-format', c, ['--dry-run', '--Werror']),
      ...outside('ruff', python, ['check'], ['format', '--check']),
      ...outside('actionlint', ['.github/workflows/*.yml'], []),
    ];

embedWasm();
for (const command of commands) {
  await run(command).catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
