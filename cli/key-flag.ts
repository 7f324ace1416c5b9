/** Reading a `--key` that holds one key, of any KEM. */
import { checkArgument } from '../ts/kem/arguments.ts';
import { oneKey } from '../ts/keys/lists.ts';
import { allKems } from '../ts/keys/lookup.ts';
import { keyFileError } from '../ts/keys/problems.ts';
import { readEntries } from '../ts/keys/reader.ts';
import { MAX_KEY_FILE } from '../ts/keys/text.ts';
import type { DecodedKey, Entry, KeyType } from '../ts/keys/types.ts';
import type { Kem } from '../ts/shared/types.ts';
import { unlock } from './age/locked.ts';
import type { Format } from './formats.ts';
import { naming } from './io/input.ts';
import { fromText, hasKeyText, type KeySource, readSource } from './key-files.ts';
import { getPassphrase, type PassphraseFlags } from './passphrase.ts';

/** With no `type`, the size tells. */
export function rawKey({ name, bytes }: KeySource, kem: Kem, type?: KeyType): Promise<DecodedKey> {
  return naming(name, () => {
    if (hasKeyText(bytes))
      throw keyFileError('is text, not a raw key. Leave out --format raw or --from raw.');
    const found = type ?? (bytes.length === kem.lengths.secretKey ? 'secret' : 'public');
    checkArgument(kem, `${found}Key`, bytes);
    return { kem, type: found, key: new Uint8Array(bytes) };
  });
}

export function entriesOf(text: Uint8Array): Entry[] {
  return [...readEntries(text, allKems(), MAX_KEY_FILE)];
}

interface Contents {
  readonly entries: Entry[];
  /** The file's own text, and then that of each locked key. */
  readonly texts: Buffer[];
  readonly passphrase?: string;
}

/** What a source holds, with what is inside each locked key in its place. */
export async function unlockEntries(
  flags: PassphraseFlags,
  { name, bytes }: KeySource,
): Promise<Contents> {
  const entries: Entry[] = [];
  const texts = [bytes];
  let passphrase: string | undefined;
  for (const entry of entriesOf(bytes)) {
    if ('locked' in entry) {
      const unlocked = await unlock(entry.locked, () => getPassphrase(flags, name));
      entries.push(...entriesOf(unlocked.text));
      texts.push(unlocked.text);
      passphrase = unlocked.passphrase;
    } else {
      entries.push(entry);
    }
  }
  return { entries, texts, passphrase };
}

/** The one secret key of a source, locked or not. It wipes the source's text. */
export async function secretKeyIn(
  flags: PassphraseFlags,
  source: KeySource,
  kem?: Kem,
): Promise<DecodedKey> {
  const { entries, texts } = await unlockEntries(flags, source);
  for (const text of texts) text.fill(0);
  return oneKey(entries, { kem, type: 'secret' });
}

/** A passphrase is asked for only if a secret key is wanted. */
export async function readKey(
  flags: PassphraseFlags & { key: string },
  { raw, kem }: Format,
  type: KeyType,
): Promise<DecodedKey> {
  const source = await readSource(flags, flags.key, MAX_KEY_FILE);
  if (raw) return rawKey(source, kem, type);
  return fromText(source, (bytes) =>
    type === 'public' ? oneKey(entriesOf(bytes), { kem, type }) : secretKeyIn(flags, source, kem),
  );
}
