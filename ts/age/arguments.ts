/** The checks at the door of `encrypt` and `decrypt`. Keys are copied, and are ours to wipe. */
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { HYBRIDS, hybridNamed } from '../hybrid/all.ts';
import { hybridRow } from '../hybrid/table.ts';
import { copyArgument } from '../kem/arguments.ts';
import { distinct, readIdentities, readRecipients } from '../keys/lists.ts';
import { newPassphrase, passphraseForms } from '../keys/passphrase.ts';
import type { DecodedKey, KeyType, ListedKey } from '../keys/types.ts';
import { describe, isBytes } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import { checkInteger } from '../shared/integer.ts';
import { checkOptions } from '../shared/options.ts';
import type { Bytes } from '../shared/types.ts';
import type { Range } from './file.ts';
import type { Recipients } from './file-key.ts';
import { MAX_RECIPIENTS } from './header.ts';

/** A key's or a list's text, a result of `decodeKey`, a key of Aigis768-X25519, or a passphrase. */
export type KeyOrPassphrase = string | DecodedKey | Uint8Array | { readonly passphrase: string };

function refuse(message: string): never {
  throw new AigisError('INVALID_ARGUMENT', message);
}

/** A copy of bare bytes or of a result of `decodeKey`. */
export function hybridKey(given: unknown, type: KeyType): DecodedKey {
  const isDecoded = !isBytes(given) && Object(given).kem !== undefined;
  const decoded = (isDecoded ? given : { kem: aigis768X25519, type, key: given }) as DecodedKey;
  const name = decoded.kem?.name;
  if (!hybridRow(name)) refuse(`Files use only the hybrids, and not ${name}. seal takes any KEM.`);
  const kem = hybridNamed(name);
  if (decoded.type !== type) {
    const code = type === 'public' ? 'INVALID_PUBLIC_KEY' : 'INVALID_SECRET_KEY';
    throw new AigisError(code, `A ${type} key is needed, and this is not one.`);
  }
  const key = copyArgument(kem, `${type}Key`, decoded.key);
  if (type === 'public') kem.preparePublicKey(key); // Refuses a bad point now, and not in a file.
  return { kem, type, key };
}

export interface Given {
  readonly keys: ListedKey[];
  readonly locked: Bytes[];
  readonly passphrases: string[];
}

export function wipeKeys(keys: readonly ListedKey[]): void {
  for (const { key } of keys) key.fill(0);
}

function add(given: Given, item: unknown, type: KeyType): void {
  if (typeof item === 'string') {
    const { keys, locked = [] } =
      type === 'public' ? { keys: readRecipients(item, HYBRIDS) } : readIdentities(item, HYBRIDS);
    for (const key of keys) given.keys.push(key);
    given.locked.push(...locked);
  } else if (isBytes(item) || 'kem' in Object(item)) {
    given.keys.push(hybridKey(item, type));
  } else if ('passphrase' in Object(item)) {
    checkOptions(item, ['passphrase']);
    const { passphrase } = item as { passphrase: string };
    passphraseForms(passphrase);
    given.passphrases.push(passphrase);
  } else {
    const message = `It must be a key's text or bytes, a result of decodeKey, or { passphrase }, not ${describe(item)}.`;
    throw new AigisError('INVALID_TYPE', message);
  }
}

export function readGiven(list: unknown, type: KeyType): Given {
  const name = type === 'public' ? 'recipients' : 'keys';
  if (!Array.isArray(list)) {
    throw new AigisError('INVALID_TYPE', `${name} must be an array, not ${describe(list)}.`);
  }
  if (list.length === 0) refuse(`${name} is empty. Give a ${type} key, or { passphrase }.`);
  const given: Given = { keys: [], locked: [], passphrases: [] };
  for (const [i, item] of list.entries()) {
    try {
      add(given, item, type);
    } catch (error) {
      wipeKeys(given.keys);
      if (error instanceof AigisError) error.message = `${name}[${i}]: ${error.message}`;
      throw error;
    }
  }
  return given;
}

/** Needs each key to stand once. */
export function checkCount(keys: readonly ListedKey[]): readonly ListedKey[] {
  if (keys.length <= MAX_RECIPIENTS) return keys;
  const message = `A file may have ${MAX_RECIPIENTS} recipients, not ${keys.length}.`;
  throw new AigisError('INVALID_LENGTH', message);
}

export function recipientsOf(list: unknown): Recipients {
  const { keys, passphrases } = readGiven(list, 'public');
  if (passphrases.length === 0) return checkCount(distinct(keys));
  if (keys.length + passphrases.length > 1) {
    refuse("A passphrase must be a file's only recipient, as age's format requires.");
  }
  return { passphrase: newPassphrase(passphrases[0]) };
}

export function armorOf(options: { armor?: unknown } | undefined): boolean {
  checkOptions(options, ['armor']);
  const { armor = false } = options ?? {};
  if (typeof armor === 'boolean') return armor;
  throw new AigisError('INVALID_TYPE', `armor must be true or false, not ${describe(armor)}.`);
}

export function rangeOf(options: Partial<Range> | undefined): Range | undefined {
  checkOptions(options, ['start', 'end']);
  const { start: from, end = Number.POSITIVE_INFINITY } = options ?? {};
  const start = from === undefined ? 0 : checkInteger('start', from, 0, Number.MAX_SAFE_INTEGER);
  if (end === Number.POSITIVE_INFINITY) return start > 0 ? { start, end } : undefined;
  return { start, end: checkInteger('end', end, start, Number.MAX_SAFE_INTEGER) };
}
