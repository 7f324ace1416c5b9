/** Getting a passphrase: from the terminal, or from a file. It is never an argument. */
import { isUtf8 } from 'node:buffer';
import { newPassphrase } from '../ts/keys/passphrase.ts';
import { MAX_KEY_FILE } from '../ts/keys/text.ts';
import { AigisError } from '../ts/shared/errors.ts';
import { checkPipedKey, type FileFlags } from './io/clashes.ts';
import { naming, readInput, sourceName } from './io/input.ts';
import { isTerminal, withHiddenInput } from './io/terminal.ts';

export const PASSPHRASE_FILE = {
  'passphrase-file': {
    type: 'string',
    value: 'FILE',
    help: 'For scripts: a file of one line, which is the passphrase',
  },
} as const;

export type PassphraseFlags = FileFlags & { readonly 'passphrase-file'?: string };

function refuse(message: string): never {
  throw new AigisError('INVALID_ARGUMENT', message);
}

/** Spaces are part of a passphrase. A byte-order mark and the line's ending are not. */
function firstLine(bytes: Buffer): { line: string; hasMore: boolean } {
  const end = bytes.findIndex((byte) => byte === 0x0a || byte === 0x0d);
  const line = end < 0 ? bytes : bytes.subarray(0, end);
  if (!isUtf8(line) || line.includes(0)) {
    refuse('The passphrase file is not UTF-8. It may be saved as UTF-16 or Latin-1.');
  }
  return {
    line: new TextDecoder().decode(line) || refuse('The first line, the passphrase, is empty.'),
    hasMore: `${bytes.subarray(line.length)}`.trim() !== '',
  };
}

/** A pipe can be read only once, and several keys may need it. */
const files = new Map<string, Buffer>();

/** Undefined if the passphrase is to be typed. */
async function fromFile(
  path: string | undefined,
  flags: FileFlags,
  parse: (bytes: Buffer) => string,
): Promise<string | undefined> {
  if (path === undefined || isTerminal(path)) return undefined;
  const bytes = files.get(path) ?? (await readInput(path, MAX_KEY_FILE));
  files.set(path, bytes);
  checkPipedKey(flags, path, bytes);
  return naming(sourceName(path), () => parse(bytes));
}

/** The passphrase of the key or file called `name`. Lines after a file's first never counted. */
export async function getPassphrase(flags: PassphraseFlags, name: string): Promise<string> {
  const given = await fromFile(flags['passphrase-file'], flags, (bytes) => firstLine(bytes).line);
  const passphrase = given ?? (await withHiddenInput((ask) => ask(`Passphrase for ${name}: `)));
  return passphrase || refuse('The passphrase is empty.');
}

function onlyLine(bytes: Buffer): string {
  const { line, hasMore } = firstLine(bytes);
  if (!hasMore) return newPassphrase(line);
  return refuse(
    'The passphrase file has more than one line, and only the first would count. Put the whole passphrase on one line.',
  );
}

/** A passphrase to lock `what` with: from the file at `path`, or else typed twice. */
export async function askNewPassphrase(
  path: string | undefined,
  flags: FileFlags,
  what = 'the new key',
): Promise<string> {
  return (
    (await fromFile(path, flags, onlyLine)) ??
    withHiddenInput(async (ask) => {
      const typed = await ask(`Passphrase for ${what}: `);
      const passphrase = newPassphrase(typed);
      if (typed === (await ask('The same passphrase again: '))) return passphrase;
      return refuse('The two passphrases do not match, so nothing was written.');
    })
  );
}
