/** Turning a command line into flags' values, with no key dropped and no secret repeated back. */
import { parseArgs } from 'node:util';
import { type Command, type Flags, UsageError, type Values } from './command.ts';
import { flagsOf } from './help.ts';

const SECRET_KEY = /-----BEGIN|AGE-(PLUGIN|SECRET-KEY)-[\w-]{40}/i;
const NO_PASSPHRASE =
  'A passphrase is never an argument. It is asked for on the terminal, or read from --passphrase-file.';

/** Any other error would quote the argument, and so put the secret in a log. */
export function checkNoSecret(args: readonly string[]): void {
  if (args.some((arg) => SECRET_KEY.test(arg))) {
    throw new UsageError('Give a key as a file or on standard input, never as an argument.');
  }
  const givesPassphrase = (arg: string, i: number): boolean =>
    /^--(new-)?passphrase=/.test(arg) ||
    (/^--(new-)?passphrase$/.test(args[i - 1] ?? '') && !/^(--|-[a-z]$)/.test(arg));
  if (args.some(givesPassphrase)) throw new UsageError(NO_PASSPHRASE);
}

function parse(
  options: Flags,
  args: string[],
  allowPositionals: boolean,
): ReturnType<typeof parseArgs> {
  try {
    return parseArgs({ args, options, allowPositionals, tokens: true });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

/** The values of `flags`, or undefined if only help is asked for. */
export function parseOptions(
  flags: Flags,
  args: string[],
  operand?: string,
): Values<Flags> | undefined {
  const { values, positionals, tokens = [] } = parse(flags, args, operand !== undefined);
  if (values.help) return undefined;
  if (operand && (positionals.length !== 1 || !positionals[0])) {
    throw new UsageError(`Give one ${operand}.`);
  }
  for (const [name, { type, required, multiple }] of Object.entries(flags)) {
    const { length } = tokens.filter((token) => token.kind === 'option' && token.name === name);
    if (required && length === 0) throw new UsageError(`--${name} is required.`);
    if (type === 'boolean' || multiple || length < 2) continue;
    const advice = name === 'key' ? ' "encrypt" and "decrypt" take several keys.' : '';
    throw new UsageError(`--${name} is given more than once, and only one can be used.${advice}`);
  }
  return { ...values, operand: positionals[0] } as Values<Flags>;
}

export function parseFlags(command: Command, args: string[]): Values<Flags> | undefined {
  return parseOptions(flagsOf(command), args, command.operand);
}
