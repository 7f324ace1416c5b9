/** The tunnel's keys and lists, which it reads at the start and again on SIGHUP. */
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { fingerprintOf } from '../../ts/keys/fingerprint.ts';
import { checkKemOf, everyKey, oneKey } from '../../ts/keys/lists.ts';
import { allKems } from '../../ts/keys/lookup.ts';
import { keyFileError } from '../../ts/keys/problems.ts';
import { readEntries } from '../../ts/keys/reader.ts';
import { MAX_KEY_LIST } from '../../ts/keys/text.ts';
import type { DecodedKey } from '../../ts/keys/types.ts';
import type { Kem, PreparedSecretKey } from '../../ts/shared/types.ts';
import { naming } from '../io/input.ts';
import { STANDARD } from '../io/standard.ts';
import { fromText, type KeySource, readSource } from '../key-files.ts';
import { entriesOf, secretKeyIn } from '../key-flag.ts';
import type { PassphraseFlags } from '../passphrase.ts';

/** Gives what a file holds now. It is an error if a key there is not of `kem`. */
export type Reader<T> = (kem?: Kem) => Promise<T>;

export interface OwnKey {
  readonly kem: Kem;
  readonly prepared: PreparedSecretKey;
}

/** A file is parsed again only if it has changed, so a locked key is unlocked once. */
function reader<T>(
  flags: PassphraseFlags,
  path: string,
  parse: (source: KeySource, isFirst: boolean) => Promise<[value: T, keys: DecodedKey[]]>,
): Reader<T> {
  let last: { digest: string; name: string; value: T; keys: DecodedKey[] } | undefined;
  let isFile = false;
  return async (kem) => {
    // A pipe can be read only once.
    if (!last || isFile) {
      const source = await readSource(flags, path);
      isFile = path !== STANDARD && !!statSync(path, { throwIfNoEntry: false })?.isFile();
      const digest = createHash('sha256').update(source.bytes).digest('hex');
      try {
        if (digest !== last?.digest) {
          const [value, keys] = await fromText(source, () => parse(source, !last));
          last = { digest, name: source.name, value, keys };
        }
      } finally {
        source.bytes.fill(0);
      }
    }
    const { name, value, keys } = last as NonNullable<typeof last>;
    await naming(name, () => {
      for (const key of keys) checkKemOf(key, kem);
    });
    return value;
  };
}

export function secretKeyReader(flags: PassphraseFlags, path: string): Reader<OwnKey> {
  return reader(flags, path, async (source, isFirst) => {
    const mayAsk = isFirst || flags['passphrase-file'] !== undefined;
    if (!mayAsk && entriesOf(source.bytes).some((entry) => 'locked' in entry)) {
      throw keyFileError(
        'is locked, and a running tunnel can unlock it only by --passphrase-file.',
      );
    }
    const secret = await secretKeyIn(flags, source);
    try {
      return [{ kem: secret.kem, prepared: secret.kem.prepareSecretKey(secret.key) }, [secret]];
    } finally {
      secret.key.fill(0);
    }
  });
}

export function publicKeyReader(flags: PassphraseFlags, path: string): Reader<DecodedKey> {
  return reader(flags, path, async ({ bytes }) => {
    const key = oneKey(entriesOf(bytes), { type: 'public' });
    return [key, [key]];
  });
}

/** Gives fingerprints. A list may become empty, or its last client could not be taken off. */
export function listReader(flags: PassphraseFlags, path: string): Reader<string[]> {
  return reader(flags, path, async ({ bytes }, isFirst) => {
    const isBlank = !isFirst && `${bytes}`.trim() === '';
    const entries = isBlank ? [] : [...readEntries(bytes, allKems(), MAX_KEY_LIST)];
    const keys = isFirst || entries.length > 0 ? everyKey(entries, { type: 'public' }) : [];
    return [keys.map(fingerprintOf), keys];
  });
}

/** Longer than any handshake that began with the keys of before. */
const RETIRE_MS = 60_000;

/** Wipes the keys that a reload has replaced. */
export function retire(before: readonly OwnKey[], now: readonly OwnKey[]): void {
  for (const key of before) {
    if (!now.includes(key)) setTimeout(key.prepared.clean, RETIRE_MS).unref();
  }
}
