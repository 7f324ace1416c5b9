/** `--help`, written from the commands' own descriptions. */
import type { Command, Flag, Flags } from './command.ts';

const EXIT_CODES = 'Exit codes: 0 for success, 1 for a failure, 2 for wrong usage.';

/** A command's own flags, and the two that all have. */
export function flagsOf({ flags }: Command): Flags {
  return {
    ...flags,
    json: { type: 'boolean', help: 'Print the result, or the error, as JSON' },
    help: { type: 'boolean', short: 'h', help: 'Show this help' },
  };
}

/** Two indented columns. */
function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

function flagRow([name, flag]: [string, Flag]): [string, string] {
  const short = flag.short ? `-${flag.short},` : '   ';
  const value = flag.type === 'string' ? ` ${flag.value ?? 'VALUE'}` : '';
  const note = flag.required ? ' (required)' : flag.default ? ` (default: ${flag.default})` : '';
  return [`${short} --${name}${value}`, flag.help + note];
}

function examples(lines: readonly string[]): string {
  return `Examples:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}

export function commandHelp(command: Command): string {
  return [
    `Usage: aigis-kem ${[command.name, command.operand, '[options]'].filter(Boolean).join(' ')}`,
    command.summary,
    `Options:\n${columns(Object.entries(flagsOf(command)).map(flagRow))}`,
    examples(command.examples),
    EXIT_CODES,
  ].join('\n\n');
}

export function overview(commands: readonly Command[]): string {
  return [
    'Usage: aigis-kem <command> [options]',
    `Commands:\n${columns(commands.map(({ name, summary }) => [name, summary]))}`,
    examples(commands.flatMap((command) => command.examples.slice(0, 1))),
    `Every command takes --help and --json; --version prints the version.\n${EXIT_CODES}`,
  ].join('\n\n');
}
