/** Refusing, before any work is done, a command line whose inputs and results would collide. */
import { type BigIntStats, fstatSync, readFileSync, statSync, writeSync } from 'node:fs';
import { UsageError } from '../command.ts';
import { attempt, failure } from './errors.ts';
import { checkReplaceable, resolveFile } from './files.ts';
import { catchSignals } from './signals.ts';
import { onTerminal, STANDARD } from './standard.ts';

/** Flags whose files no result may replace, since nothing could make them again. */
const KEY_INPUTS = ['key', 'recipient', 'passphrase-file', 'new-passphrase-file'] as const;
const RESULTS = ['out', 'secret-out', 'public-out'] as const;

type PathFlag = (typeof KEY_INPUTS)[number] | (typeof RESULTS)[number] | 'in';

export type FileFlags = { readonly [Flag in PathFlag]?: string | readonly string[] } & {
  readonly json?: boolean;
  readonly force?: boolean;
};

interface Use {
  readonly flag: PathFlag;
  readonly path: string;
  /** Of the file behind the path, or behind the standard stream. */
  readonly stats: BigIntStats | undefined;
}

function statsOf(path: string, fd: number): BigIntStats | undefined {
  try {
    return path === STANDARD ? fstatSync(fd, { bigint: true }) : statSync(path, { bigint: true });
  } catch {
    return undefined; // Reading or writing it will say why.
  }
}

function uses(flags: FileFlags, names: readonly PathFlag[], fd: number): Use[] {
  return names.flatMap((flag) =>
    [flags[flag] ?? []].flat().map((path) => ({ flag, path, stats: statsOf(path, fd) })),
  );
}

/** True for any two ways to one file: links of both kinds, and a shell's redirections. */
function sameFile({ stats: a }: Use, { stats: b }: Use): boolean {
  return !!a && !!b && a.ino !== 0n && a.dev === b.dev && a.ino === b.ino;
}

function pairs(list: readonly Use[]): [Use, Use][] {
  return list.flatMap((a, i) => list.slice(i + 1).map((b): [Use, Use] => [a, b]));
}

/** The first reader of a pipe would leave the second an empty message. */
function checkInputs(inputs: readonly Use[]): void {
  for (const [a, b] of pairs(inputs.filter(({ path, stats }) => stats || path === STANDARD))) {
    const onePipe = sameFile(a, b) && (a.stats?.isFIFO() || a.stats?.isSocket());
    if (onePipe || (a.path === STANDARD && b.path === STANDARD)) {
      const advice = `Give --${a.flag} or --${b.flag} a file.`;
      throw new UsageError(`Only one input fits standard input, or any pipe. ${advice}`);
    }
  }
}

function namedTwice(a: Use, b: Use): UsageError {
  const name = [b.path, a.path].find((path) => path !== STANDARD) ?? 'One file';
  const redirected = [a.path, b.path].includes(STANDARD) ? ', counting redirections' : '';
  return new UsageError(`${name} is named twice${redirected}. Give each its own file.`);
}

/** Even `--force` does not let a result replace another, or a key. It may replace `source`. */
function checkResults(inputs: readonly Use[], results: readonly Use[], source: PathFlag): void {
  for (const [a, b] of pairs([...inputs, ...results])) {
    const inPlace = a.flag === source && b.path !== STANDARD;
    if (results.includes(b) && !inPlace && b.stats?.isFile() && sameFile(a, b)) {
      throw namedTwice(a, b);
    }
  }
  for (const [a, b] of pairs(results.filter(({ path }) => path !== STANDARD))) {
    if (resolveFile(a.path) === resolveFile(b.path)) throw namedTwice(a, b);
  }
}

let mayReplaceKey = false;

/**
 * Every command that has files starts here. `binary` says that its results are bare bytes.
 * With `replacesKey`, `--out` may be `--key`. From now on a signal undoes its work, and says so.
 */
export function prepareFiles(flags: FileFlags, { binary = false, replacesKey = false } = {}): void {
  mayReplaceKey = replacesKey;
  const inputs = uses(flags, [...KEY_INPUTS, 'in'], 0);
  const results = uses(flags, RESULTS, 1);
  const files = results.filter(({ path }) => path !== STANDARD);
  const printed = results.filter(({ path }) => path === STANDARD).map(({ flag }) => `--${flag}`);
  // Two results in one stream could not be told apart, and the secret one might be sent on.
  if (printed.length > 1 && !flags.json) {
    const advice = `Give ${printed.join(' or ')} a file, or use --json.`;
    throw new UsageError(`Only one result fits standard output. ${advice}`);
  }
  if (printed.length > 0 && binary && !flags.json && onTerminal(1)) {
    const advice = `Give ${printed[0]} a file, or redirect the output.`;
    throw new UsageError(`The result is binary, and is not for a terminal. ${advice}`);
  }
  checkInputs(inputs);
  const stdout = printed.length > 0 || flags.json ? uses({ out: STANDARD }, ['out'], 1) : [];
  // Writing nothing shows at once whether a redirected file is open for writing at all.
  if (stdout[0]?.stats?.isFile()) attempt('write standard output', () => writeSync(1, ''));
  checkResults(inputs, [...files, ...stdout], replacesKey ? 'key' : 'in');
  for (const { path } of files) checkReplaceable(path, flags.force ?? false);
  catchSignals();
}

/** A pipe hides which file it came from, as in `cat s.key | …`, so only the contents can tell. */
export function checkPipedKey(flags: FileFlags, path: string, key: Buffer): void {
  if (statsOf(path, 0)?.isFile() || (mayReplaceKey && path === flags.key)) return;
  const squeezed = (bytes: Buffer): string => bytes.toString('latin1').replace(/\s/g, '');
  for (const result of uses(flags, RESULTS, 1)) {
    const { size = 0n } = result.stats ?? {};
    if (result.path === STANDARD || size === 0n || size > 2 * key.length) continue;
    if (squeezed(readFileSync(result.path)) === squeezed(key)) {
      throw new UsageError(
        `${result.path} holds the key that was read. Give the result its own file.`,
      );
    }
  }
}

/** For an `--in` that gave nothing, which is all that a pipe shows of a program that has failed. */
export function refuseEmptyPipe(flags: FileFlags): void {
  const [input] = uses(flags, ['in'], 0);
  const [result] = uses(flags, ['out'], 1);
  if (input?.stats?.isFile() || !result?.stats?.size || result.path === STANDARD) return;
  const message = `The input is empty, so ${result.path} was not replaced. The program that writes the input may have failed.`;
  throw failure('INVALID_LENGTH', message);
}
