/** What a command fills in. Parsing, help, `--json` and exit codes are shared by all of them. */

export interface Flag {
  readonly type: 'string' | 'boolean';
  readonly short?: string;
  /** What help calls a string flag's value, such as FILE. */
  readonly value?: string;
  readonly default?: string;
  readonly required?: true;
  /** It may be repeated, and every value counts. Any other flag refuses a second value. */
  readonly multiple?: true;
  readonly help: string;
}

export type Flags = Readonly<Record<string, Flag>>;

/** The parsed flags. A string flag is certain to be there if it is required or has a default. */
export type Values<F extends Flags> = {
  readonly [Name in keyof F]: F[Name] extends { type: 'boolean' }
    ? boolean | undefined
    : F[Name] extends { multiple: true }
      ? readonly string[]
      : F[Name] extends { required: true } | { default: string }
        ? string
        : string | undefined;
} & { readonly json: boolean | undefined; readonly operand?: string };

/** Writes a result to standard output: one line of `json` under `--json`, and otherwise `text`. */
export type Print = (json: object, text: string) => void;

export interface Command<F extends Flags = Flags> {
  /** The words after `aigis-kem`, such as "keygen" or "device list". */
  readonly name: string;
  readonly summary: string;
  /** What help calls the one argument that is no flag, if it needs one. It is `values.operand`. */
  readonly operand?: string;
  /** Every command also takes `--json` and `--help`. */
  readonly flags: F;
  /** Whole command lines, for `--help`. */
  readonly examples: readonly string[];
  /** Returning exits with 0, a UsageError with 2, and any other error with 1. */
  run(values: Values<F>, print: Print): void | Promise<void>;
}

/** The command line itself is wrong. */
export class UsageError extends Error {
  readonly code = 'USAGE';
}

/** Types `run`'s values from the flags, then forgets them so that commands share one list. */
export function defineCommand<const F extends Flags>(command: Command<F>): Command {
  return command as unknown as Command;
}

/** Reads a flag's value as a whole number from `min` to `max`. */
export function integerFlag(name: string, text: string, min: number, max: number): number {
  const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
  if (value >= min && value <= max) return value;
  throw new UsageError(`--${name} takes a whole number from ${min} to ${max}, not "${text}".`);
}
