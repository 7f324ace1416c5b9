/** Runs a command line. It exits with 0, with 1 on a failure, or with 2 for wrong usage. */
import { createRequire } from 'node:module';
import { checkNoSecret, parseFlags } from './arguments.ts';
import { type Command, UsageError } from './command.ts';
import { commandHelp, overview } from './help.ts';
import { report } from './io/errors.ts';
import { heedSignals } from './io/signals.ts';
import { ReaderGone, writeStandardOutput } from './io/standard.ts';
import { started } from './io/write.ts';

const printing: Promise<void>[] = [];

/** A failure to print is thrown once the command has ended. */
function printLine(text: string): void {
  printing.push(started(writeStandardOutput(`${text}\n`)));
}

async function runCommand(command: Command, args: string[]): Promise<void> {
  const values = parseFlags(command, args);
  if (!values) return printLine(commandHelp(command));
  await command.run(values, (json, text) => printLine(values.json ? JSON.stringify(json) : text));
}

/** Answers a command line that names no whole command. */
function runBare(commands: readonly Command[], args: string[]): void {
  const [first] = args;
  if (first === '--version') {
    printLine(createRequire(import.meta.url)('aigis-kem/package.json').version);
    return;
  }
  const group = commands.filter(({ name }) => name.startsWith(`${first} `));
  const choices = group.length > 0 ? group : commands;
  const word = args[group.length > 0 ? 1 : 0];
  if (word === '--help' || word === '-h') {
    printLine(overview(choices));
    return;
  }
  const problem =
    !word || word.startsWith('-') ? 'A command comes first.' : `Unknown command "${word}".`;
  throw new UsageError(`${problem} Choose from ${choices.map(({ name }) => name).join(', ')}.`);
}

/** What a shell reports for a filter whose reader, such as `head`, has had enough. */
const BROKEN_PIPE = 141;

function fail(error: Error, command?: Command): void {
  if (error instanceof ReaderGone) {
    process.exitCode = BROKEN_PIPE;
    return;
  }
  const usage = error instanceof UsageError;
  const hint = usage ? `\nTry "aigis-kem ${command ? `${command.name} ` : ''}--help".` : '';
  report(error, hint);
  process.exitCode = usage ? 2 : 1;
}

/** Reads "help keygen" as "keygen --help", and "device help" as "device --help". */
function withHelpFlag(args: string[]): string[] {
  const at = args.indexOf('help');
  const isCommand = at >= 0 && !args.slice(0, at).some((arg) => arg.startsWith('-'));
  return isCommand ? [...args.toSpliced(at, 1), '--help'] : args;
}

export async function run(commands: readonly Command[]): Promise<void> {
  const args = withHelpFlag(process.argv.slice(2));
  const command = commands.find(({ name }) => name.split(' ').every((word, i) => word === args[i]));
  try {
    checkNoSecret(args);
    if (command) await runCommand(command, args.slice(command.name.split(' ').length));
    else runBare(commands, args);
    await Promise.all(printing);
  } catch (error) {
    await heedSignals(); // Ctrl+C also ends the rest of a pipeline, which is then not the cause.
    fail(error as Error, command);
  }
}
