/** What each use of a key file takes from the reader's entries, and what it refuses. */
import { hybridRow } from '../hybrid/table.ts';
import { AigisError } from '../shared/errors.ts';
import type { Bytes, Kem, KemInfo } from '../shared/types.ts';
import type { ExpectedKey } from './expected.ts';
import { fingerprintOf } from './fingerprint.ts';
import { toBase64 } from './pem.ts';
import { errorOf, keyFileError } from './problems.ts';
import { readEntries } from './reader.ts';
import { MAX_KEY_FILE, MAX_KEY_LIST } from './text.ts';
import type { DecodedKey, Entry, KeyType, ListedKey, Unreadable } from './types.ts';

interface Contents {
  readonly keys: ListedKey[];
  readonly locked: Bytes[];
  /** The first entry that was passed over, which explains a file that has nothing else. */
  passed?: Unreadable;
}

/** A hybrid's secret key is any seed. Even a wiped one must open what was encrypted to it. */
function checkKey({ kem, type, key }: ListedKey): void {
  const isHybrid = kem && hybridRow(kem.name);
  if (isHybrid && type === 'public') kem.preparePublicKey(key);
  if (!isHybrid && type === 'secret') kem?.getPublicKey(key);
}

/** Checks the keys that `choose` takes, and wipes the others. */
function select<Key extends ListedKey>(
  entries: Iterable<Entry>,
  passesOver: (entry: Unreadable) => boolean | undefined,
  choose: (contents: Contents) => Key[],
): { keys: Key[]; locked: Bytes[] } {
  const contents: Contents = { keys: [], locked: [] };
  let kept = new Set<ListedKey>();
  try {
    for (const entry of entries) {
      if ('key' in entry) contents.keys.push(entry);
      else if ('locked' in entry) contents.locked.push(entry.locked);
      else if (passesOver(entry)) contents.passed ??= entry;
      else throw errorOf(entry);
    }
    const keys = choose(contents);
    keys.forEach(checkKey);
    kept = new Set(keys);
    return { keys, locked: contents.locked };
  } finally {
    for (const entry of contents.keys) if (!kept.has(entry)) entry.key.fill(0);
  }
}

function lockedError(): AigisError {
  return keyFileError(
    "is encrypted, as a key under a passphrase is. Open it first, with decrypt of 'aigis-kem/age'.",
  );
}

function whyNone({ keys: [other], locked, passed }: Contents, type?: KeyType): AigisError {
  if (locked.length > 0) {
    if (type !== 'public') return lockedError();
    return keyFileError('holds a secret key under a passphrase, where a public key is needed.');
  }
  if (passed && (!other || passed.type === type)) return errorOf(passed);
  if (other) return keyFileError(`holds a ${other.type} key, where a ${type} key is needed.`);
  return keyFileError('holds no key, only comments.');
}

function ofType(contents: Contents, type: KeyType | undefined): ListedKey[] {
  const keys = contents.keys.filter((key) => !type || key.type === type);
  if (keys.length > 0) return keys;
  throw whyNone(contents, type);
}

/** A certificate or a signature, which may stand beside a list of keys. */
function isNoKey({ isOtherBlock }: Unreadable): boolean {
  return isOtherBlock === true;
}

/** A secret key may stand beside its own public key. Any other would be a reader left out. */
function publicKeys(contents: Contents): ListedKey[] {
  const keys = ofType(contents, 'public');
  const secrets = contents.keys.filter(({ type }) => type === 'secret');
  const listed = new Set(secrets.length > 0 ? keys.map(fingerprintOf) : []);
  if (secrets.every((secret) => secret.kem && listed.has(fingerprintOf(secret)))) return keys;
  throw keyFileError('holds a secret key whose public key is not there, so they are not a pair.');
}

/** Every public key in a list. Anything else is an error: no reader is left out in silence. */
export function readRecipients(file: unknown, kems: readonly Kem[]): ListedKey[] {
  return select(readEntries(file, kems, MAX_KEY_LIST), isNoKey, publicKeys).keys;
}

/** Every secret key in a list. Public keys, and other programs' keys, are passed over. */
export function readIdentities(
  file: unknown,
  kems: readonly Kem[],
): { keys: ListedKey[]; locked: Bytes[] } {
  return select(
    readEntries(file, kems, MAX_KEY_LIST),
    ({ isForeign, type }) => isForeign || type === 'public',
    (contents) =>
      contents.locked.length > 0
        ? contents.keys.filter(({ type }) => type === 'secret')
        : ofType(contents, 'secret'),
  );
}

export function nameOf(key: ListedKey): string {
  return key.kem ? key.kem.name : key.name;
}

/** Each key once, where it first stands. */
export function distinct<Key extends ListedKey>(keys: readonly Key[]): Key[] {
  return [...new Map(keys.map((key) => [`${nameOf(key)} ${toBase64(key.key)}`, key])).values()];
}

export function checkKemOf(key: ListedKey, kem: KemInfo | undefined): void {
  if (!kem || nameOf(key) === kem.name) return;
  throw keyFileError(`holds a key for ${nameOf(key)}, not for ${kem.name}.`);
}

function ours(key: ListedKey): DecodedKey {
  if (key.kem) return key;
  throw keyFileError(
    `holds one of age's own ${key.name} keys, which serves only to encrypt or decrypt files.`,
  );
}

function withFingerprint(keys: ListedKey[], { fingerprint }: ExpectedKey): ListedKey[] {
  if (!fingerprint) return keys;
  const found = keys.map((key) => (key.kem || key.type === 'public') && fingerprintOf(key));
  if (found.includes(fingerprint)) return keys.filter((_, i) => found[i] === fingerprint);
  const first = found.find(Boolean) || 'another';
  throw keyFileError(`holds a key whose fingerprint is ${first}, not ${fingerprint}.`);
}

/** `decodeKeys`, which passes over no key unless `expected` asks for another type or fingerprint. */
export function everyKey(entries: Iterable<Entry>, expected: ExpectedKey = {}): DecodedKey[] {
  const { kem, type } = expected;
  return select(entries, isNoKey, (contents) => {
    if (type !== 'public' && contents.locked.length > 0) throw lockedError();
    const keys = type === 'public' ? publicKeys(contents) : ofType(contents, type);
    const fitting = withFingerprint(keys, expected);
    for (const key of fitting) checkKemOf(key, kem);
    return fitting.map(ours);
  }).keys;
}

/** `decodeKey`, which takes the one key that fits from among others. */
export function oneKey(entries: Iterable<Entry>, expected: ExpectedKey): DecodedKey {
  const { kem, type } = expected;
  const { keys } = select(
    entries,
    (entry) => entry.isForeign || (type && entry.type && entry.type !== type),
    (contents) => {
      const typed = ofType(contents, type);
      const ofKem = typed.filter((key) => !kem || nameOf(key) === kem.name);
      if (ofKem.length === 0) checkKemOf(typed[0] as ListedKey, kem);
      const fitting = distinct(withFingerprint(ofKem, expected));
      if (fitting.length === 1) return fitting.map(ours);
      throw keyFileError(`holds ${fitting.length} keys. Keep only the one that is meant.`);
    },
  );
  return keys[0] as DecodedKey;
}

/** The one key in the text for `ageRecipient` or `ageIdentity`, which name the argument at fault. */
export function readAgeKey(text: string, kems: readonly Kem[], type: KeyType): DecodedKey {
  try {
    return oneKey(readEntries(text, kems, MAX_KEY_FILE), { type });
  } catch (error) {
    if (!(error instanceof AigisError) || text.includes('-----')) throw error;
    const code = type === 'public' ? 'INVALID_PUBLIC_KEY' : 'INVALID_SECRET_KEY';
    throw new AigisError(code, error.message);
  }
}
