/** `encrypt`, `decrypt` and `inspect`, as a program calls them. */
import { HYBRIDS } from '../hybrid/all.ts';
import { readIdentities } from '../keys/lists.ts';
import type { ListedKey } from '../keys/types.ts';
import { AigisError } from '../shared/errors.ts';
import type { Bytes } from '../shared/types.ts';
import {
  armorOf,
  type Given,
  type KeyOrPassphrase,
  rangeOf,
  readGiven,
  recipientsOf,
  wipeKeys,
} from './arguments.ts';
import { decryptFile, encryptFile } from './file.ts';
import type { Keyring } from './file-key.ts';
import { type FileInfo, inspectFile } from './inspect.ts';
import { type ByteSource, sourceOf, stop, toStream } from './source.ts';

export interface EncryptOptions {
  /** Writes text, which is a third larger. */
  readonly armor?: boolean;
}

/** Places in the plaintext, as for `slice`: `end` is not included, and may be past the last byte. */
export interface DecryptOptions {
  readonly start?: number;
  readonly end?: number;
}

/** An age file of `source`. Bad arguments throw at once, and all else is the stream's error. */
export function encrypt(
  source: ByteSource,
  recipients: readonly KeyOrPassphrase[],
  options?: EncryptOptions,
): ReadableStream<Bytes> {
  const [isArmored, to, input] = [armorOf(options), recipientsOf(recipients), sourceOf(source)];
  return toStream(encryptFile(input.pieces, to, { isArmored, lend: false }), input, () => {});
}

/** A key under a passphrase is opened with the passphrases beside it, and joins `given.keys`. */
function keyringOf(given: Given): Keyring {
  async function unlock(file: Bytes): Promise<ListedKey[]> {
    if (given.passphrases.length === 0) {
      const message = 'A key is under a passphrase, and no other fits. Add { passphrase } to keys.';
      throw new AigisError('DECRYPTION_FAILED', message);
    }
    const passphrases = given.passphrases.map((passphrase) => ({ passphrase }));
    const text = new Uint8Array(await new Response(decrypt(file, passphrases)).arrayBuffer());
    try {
      const { keys } = readIdentities(text, HYBRIDS);
      given.keys.push(...keys);
      return keys;
    } finally {
      text.fill(0);
    }
  }
  return {
    keys: given.keys,
    locked: given.locked.map((file) => () => unlock(file)),
    passphrases: async () => given.passphrases,
  };
}

/** The plaintext of an age file, armored or not. It is whole only if the stream ends with no error. */
export function decrypt(
  source: ByteSource,
  keys: readonly KeyOrPassphrase[],
  options?: DecryptOptions,
): ReadableStream<Bytes> {
  const range = rangeOf(options);
  const given = readGiven(keys, 'secret');
  const wipe = (): void => wipeKeys(given.keys);
  try {
    const input = sourceOf(source);
    async function* plaintext(): AsyncGenerator<Bytes> {
      const opening = decryptFile(input, keyringOf(given), { range, lend: false });
      yield* (await opening.finally(wipe)).pieces;
    }
    return toStream(plaintext(), input, wipe);
  } catch (error) {
    wipe();
    throw error;
  }
}

/** The kinds of recipient and the plaintext's size, as the file claims them. It needs no key. */
export async function inspect(source: ByteSource): Promise<FileInfo> {
  const input = sourceOf(source);
  try {
    return (await inspectFile(input)).info;
  } finally {
    await stop(input);
  }
}
