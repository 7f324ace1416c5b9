/** The key that the files panel works with: made in the page, or read from a file. */
import type { Kem } from 'aigis-kem';
import { decrypt, inspect } from 'aigis-kem/age';
import { type DecodedKey, decodeKeys, fingerprint } from 'aigis-kem/keys';
import { HYBRIDS, labelOf } from '../catalogue.ts';
import { safeName } from './disk.ts';
import { gather } from './gather.ts';
import { askPassphrase, hasPassphrase } from './passphrase.ts';

/** As much as `decodeKeys` reads. */
const MAX_KEY_FILE = 4 * 2 ** 20;

export interface Keyring {
  /** The file that it came from, or that it is saved as. */
  readonly name: string;
  /** None if the file had only public keys. */
  readonly secretKeys: DecodedKey[];
  /** Files are encrypted to these: the secret keys' own, if there are any. */
  readonly recipients: DecodedKey[];
  /** A page is not told whether a download finished, so only loading a key shows that it is kept. */
  copy: 'none' | 'downloaded' | 'loaded';
  /** Whether a file for it, or its public key, has left the page. */
  isReliedOn: boolean;
}

function publicKeyOf({ kem, key }: DecodedKey): DecodedKey {
  return { kem, type: 'public', key: kem.getPublicKey(key) };
}

export function fingerprintsOf({ recipients }: Keyring): string[] {
  return recipients.map(({ kem, key }) => fingerprint(kem, key));
}

/** Its name has the start of its fingerprint, so that saving one key never replaces another. */
export function makeKey(kem: Kem): Keyring {
  const { publicKey, secretKey } = kem.keygen();
  const mark = fingerprint(kem, publicKey).replace(/SHA256:|\W/g, '');
  return {
    name: `aigis-${mark.slice(0, 8)}.key`,
    secretKeys: [{ kem, type: 'secret', key: secretKey }],
    recipients: [{ kem, type: 'public', key: publicKey }],
    copy: 'none',
    isReliedOn: false,
  };
}

export async function loadKey(file: File): Promise<Keyring> {
  if (file.size > MAX_KEY_FILE) throw new Error('It is too large to be a key file.');
  const isLocked = await inspect(file).then(hasPassphrase, () => false);
  const plain = isLocked ? await gather(decrypt(file, [await askPassphrase(file)])) : file;
  const text = new Uint8Array(await plain.arrayBuffer());
  const keys = decodeKeys(text);
  text.fill(0);
  const other = keys.find(({ kem }) => !HYBRIDS.includes(kem));
  if (other) throw new Error(`Files need a hybrid’s key, not one for ${labelOf(other.kem.name)}.`);
  const secretKeys = keys.filter(({ type }) => type === 'secret');
  const recipients = secretKeys.length > 0 ? secretKeys.map(publicKeyOf) : keys;
  return { name: safeName(file.name), secretKeys, recipients, copy: 'loaded', isReliedOn: false };
}
