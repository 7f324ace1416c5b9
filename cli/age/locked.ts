/** A key under a passphrase: an armored age file with one scrypt stanza, around the key's own file. */
import { decryptFile, encryptFile } from '../../ts/age/file.ts';
import type { Pieces } from '../../ts/age/pieces.ts';
import { sourceOf } from '../../ts/age/source.ts';
import { lockingForm } from '../../ts/keys/passphrase.ts';

/** Leaves no other copy. */
async function gather(pieces: Pieces): Promise<Buffer> {
  const all: Uint8Array[] = [];
  try {
    for await (const piece of pieces) all.push(piece);
    return Buffer.concat(all);
  } finally {
    for (const piece of all) piece.fill(0);
  }
}

export async function lock(keyFile: string, passphrase: string): Promise<string> {
  const { pieces } = sourceOf(new TextEncoder().encode(keyFile));
  const to = { passphrase: lockingForm(passphrase) };
  return `${await gather(encryptFile(pieces, to, { isArmored: true, lend: false }))}`;
}

export interface Unlocked {
  readonly text: Buffer;
  readonly passphrase: string;
}

/** Asks only once the file's header is seen to be sound. */
export async function unlock(file: Uint8Array, ask: () => Promise<string>): Promise<Unlocked> {
  let passphrase = '';
  async function passphrases(): Promise<string[]> {
    passphrase = await ask();
    return [passphrase];
  }
  const keyring = { keys: [], locked: [], passphrases };
  const { pieces } = await decryptFile(sourceOf(file), keyring, { lend: false });
  return { text: await gather(pieces), passphrase };
}
