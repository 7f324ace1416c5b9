/** The key of one file: making it for its recipients, and finding it again in the header. */
import { nameOf } from '../keys/lists.ts';
import type { AgeKey, ListedKey } from '../keys/types.ts';
import { AigisError } from '../shared/errors.ts';
import { randomBytes } from '../shared/random.ts';
import type { Bytes } from '../shared/types.ts';
import { AGE_KINDS, unwrapWithIdentity, wrapNewFileKey } from './age-kinds.ts';
import { checkMac, type Header } from './header.ts';
import { readScrypt, unwrapWithPassphrases, wrapWithPassphrase } from './scrypt.ts';
import { FILE_KEY_BYTES, hybridOf, type Stanza, unwrap, wrap } from './stanza.ts';

/** Public keys, or a passphrase alone. */
export type Recipients = readonly ListedKey[] | { readonly passphrase: string };

/** What may open a file. The functions are called only when nothing else will do. */
export interface Keyring {
  readonly keys: readonly ListedKey[];
  readonly locked: readonly (() => Promise<readonly ListedKey[]>)[];
  /** For a file that has a passphrase in place of recipients. */
  readonly passphrases: () => Promise<readonly string[]>;
}

export async function newFileKey(to: Recipients): Promise<{ fileKey: Bytes; stanzas: Stanza[] }> {
  if ('passphrase' in to) {
    const fileKey = randomBytes(FILE_KEY_BYTES);
    return { fileKey, stanzas: [await wrapWithPassphrase(to.passphrase, fileKey)] };
  }
  const agesOwn = to.filter((key): key is AgeKey => !key.kem).map(({ text }) => text);
  const { fileKey, stanzas } =
    agesOwn.length > 0
      ? await wrapNewFileKey(agesOwn)
      : { fileKey: randomBytes(FILE_KEY_BYTES), stanzas: [] };
  const ours = to.flatMap(({ kem, key }) => (kem ? [wrap(kem, key, fileKey)] : []));
  return { fileKey, stanzas: [...ours, ...stanzas] };
}

/** The name of the kind of key that opens a stanza, or else the stanza's own type. */
function kindOf(stanza: Stanza): string {
  const [type = ''] = stanza.args;
  if (type === 'scrypt') return 'passphrase';
  return hybridOf(stanza)?.name ?? AGE_KINDS.get(type) ?? type.slice(0, 64);
}

/** Some programs add a stanza of "grease", which is for nobody, to keep parsers tolerant. */
export function kindsIn({ stanzas }: Header): string[] {
  return stanzas.filter(({ args }) => !args[0]?.endsWith('-grease')).map(kindOf);
}

function verified(header: Header, fileKey: Bytes): Bytes {
  try {
    checkMac(header, fileKey);
    return fileKey;
  } catch (error) {
    fileKey.fill(0);
    throw error;
  }
}

/** Null if none of `keys` fits. */
export async function tryKeys(header: Header, keys: readonly ListedKey[]): Promise<Bytes | null> {
  const kinds = new Set(kindsIn(header));
  for (const key of keys) {
    const fileKey = key.kem
      ? unwrap(key.kem, key.key, header.stanzas)
      : kinds.has(key.name) && (await unwrapWithIdentity(key.text, header));
    if (fileKey) return verified(header, fileKey);
  }
  return null;
}

function noKeyFits(header: Header, tried: readonly ListedKey[]): AigisError {
  const kinds = kindsIn(header);
  const count = kinds.length === 1 ? 'one recipient' : `${kinds.length} recipients`;
  const given = new Set(tried.map(nameOf));
  const list = (names: Iterable<string>): string => [...new Set(names)].slice(0, 4).join(' or ');
  const detail =
    kinds.length === 0 || kinds.some((kind) => given.has(kind))
      ? ''
      : ` It needs a key for ${list(kinds)}, not ${list(given) || 'a passphrase'}.`;
  const message = `The file has ${count}, and no key that was given matches. It is the wrong key, or the file's header was changed.${detail}`;
  return new AigisError('DECRYPTION_FAILED', message);
}

/** The file's key, once the header is known to be authentic. */
export async function findFileKey(header: Header, keyring: Keyring): Promise<Bytes> {
  const scrypt = readScrypt(header.stanzas);
  if (scrypt) return verified(header, await unwrapWithPassphrases(scrypt, keyring.passphrases));
  const tried: ListedKey[] = [];
  let notUnlocked: unknown;
  for (const unlock of [async () => keyring.keys, ...keyring.locked]) {
    // One key's passphrase may be wrong for another, which a later key makes no matter.
    const keys = await unlock().catch((error) => {
      if (error?.code !== 'DECRYPTION_FAILED') throw error;
      notUnlocked ??= error;
      return [];
    });
    const fileKey = await tryKeys(header, keys);
    if (fileKey) return fileKey;
    tried.push(...keys);
  }
  throw notUnlocked ?? noKeyFits(header, tried);
}
