/** The files that `--key` and `--recipient` name, as lists of keys for age files. */
import { isUtf8 } from 'node:buffer';
import { existsSync } from 'node:fs';
import { HYBRIDS } from '../ts/hybrid/all.ts';
import { HYBRID_TABLE, hybridInfo } from '../ts/hybrid/table.ts';
import { KEM_TABLE, sizesOf } from '../ts/kem/table.ts';
import { distinct, readIdentities, readRecipients } from '../ts/keys/lists.ts';
import { keyFileError } from '../ts/keys/problems.ts';
import { MAX_KEY_LIST } from '../ts/keys/text.ts';
import type { ListedKey } from '../ts/keys/types.ts';
import type { Bytes, Kem } from '../ts/shared/types.ts';
import { unlock } from './age/locked.ts';
import { checkPipedKey } from './io/clashes.ts';
import { naming, readInput, sourceName } from './io/input.ts';
import { getPassphrase, type PassphraseFlags } from './passphrase.ts';

export interface KeySource {
  /** What a message calls it. */
  readonly name: string;
  readonly bytes: Buffer;
}

/** A recipient may stand in place of its file. No file's name is as long as a mistyped one. */
function isRecipient(argument: string): boolean {
  return /^\s*(age1[^./\\]{12}|ssh-\S+ )|^[^/\\]{256}/i.test(argument) && !existsSync(argument);
}

export async function readSource(
  flags: PassphraseFlags,
  argument: string,
  limit = MAX_KEY_LIST,
): Promise<KeySource> {
  if (isRecipient(argument)) {
    return { name: `${argument.trim().slice(0, 20)}…`, bytes: Buffer.from(argument) };
  }
  const bytes = await readInput(argument, limit);
  checkPipedKey(flags, argument, bytes);
  return { name: sourceName(argument), bytes };
}

export function hasKeyText(bytes: Buffer): boolean {
  return /-----|age1aigis1|AGE-PLUGIN-AIGIS-1|age-encryption/.test(bytes.toString('latin1'));
}

function isRawKey(bytes: Buffer): boolean {
  if (isUtf8(bytes) || hasKeyText(bytes)) return false;
  const sizes = [...KEM_TABLE.map(sizesOf), ...HYBRID_TABLE.map((row) => hybridInfo(row).lengths)];
  return sizes.some(({ publicKey, secretKey }) => [publicKey, secretKey].includes(bytes.length));
}

/** Runs `read` on a source that should be text, and puts its name before any complaint. */
export function fromText<T>(
  { name, bytes }: KeySource,
  read: (bytes: Buffer) => T | Promise<T>,
): Promise<T> {
  return naming(name, () => {
    if (!isRawKey(bytes)) return read(bytes);
    throw keyFileError(
      'looks like a raw key. Add --format raw and --kem, or make a key file of it with "convert --from raw".',
    );
  });
}

/** Everyone whom these arguments name, each once. */
export async function recipientsOf(
  flags: PassphraseFlags,
  args: readonly string[],
): Promise<ListedKey[]> {
  const lists: ListedKey[][] = [];
  for (const argument of new Set(args)) {
    const source = await readSource(flags, argument);
    lists.push(await fromText(source, (bytes) => readRecipients(bytes, HYBRIDS)));
  }
  return distinct(lists.flat());
}

export interface Identities {
  readonly keys: ListedKey[];
  /** Each asks for a passphrase, so call it only while no key fits. */
  readonly locked: (() => Promise<ListedKey[]>)[];
}

/** It wipes the source's text. */
export async function identitiesIn(
  flags: PassphraseFlags,
  source: KeySource,
  kems: readonly Kem[],
): Promise<Identities> {
  const { keys, locked } = await fromText(source, (bytes) => readIdentities(bytes, kems)).finally(
    () => source.bytes.fill(0),
  );
  const unlocked = async (file: Bytes): Promise<ListedKey[]> => {
    const { text } = await unlock(file, () => getPassphrase(flags, source.name));
    try {
      const inner = readIdentities(text, kems);
      if (inner.locked.length === 0) return inner.keys;
      throw keyFileError('was put under a passphrase twice. "age -d" removes the outer one.');
    } finally {
      text.fill(0);
    }
  };
  return { keys, locked: locked.map((file) => () => naming(source.name, () => unlocked(file))) };
}

/** The secret keys in these files. */
export async function identitiesOf(
  flags: PassphraseFlags,
  args: readonly string[],
): Promise<Identities> {
  const all: Identities[] = [];
  for (const argument of new Set(args)) {
    all.push(await identitiesIn(flags, await readSource(flags, argument), HYBRIDS));
  }
  return { keys: all.flatMap(({ keys }) => keys), locked: all.flatMap(({ locked }) => locked) };
}
