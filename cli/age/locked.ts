/** A key under a passphrase: an age file with one scrypt stanza, whose plaintext is the key file. */
import { armor, Decrypter, Encrypter } from 'age-encryption';
import { passphraseForms } from '../../ts/keys/passphrase.ts';
import { keyFileError } from '../../ts/keys/problems.ts';
import { AigisError } from '../../ts/shared/errors.ts';

/** 2^20 takes 1 GiB, and is the most that the library will try. */
const MAX_WORK_FACTOR = 20;

export async function lock(keyFile: string, passphrase: string): Promise<string> {
  const encrypter = new Encrypter();
  encrypter.setPassphrase(passphrase);
  return armor.encode(await encrypter.encrypt(keyFile));
}

function wrongPassphrase(passphrase: string): AigisError {
  const hint = passphrase === passphrase.trim() ? '' : ' Spaces at its ends count as part of it.';
  const message = `The passphrase is wrong, or the key file was changed.${hint}`;
  return new AigisError('DECRYPTION_FAILED', message);
}

/** So that nobody types a passphrase for a file that would not be tried. */
export function checkWorkFactor(file: Uint8Array): void {
  const start = Buffer.from(file.subarray(0, 80)).toString('latin1');
  const [, workFactor] = /\n-> scrypt \S+ (\d+)\n/.exec(start) ?? [];
  if (Number(workFactor) > MAX_WORK_FACTOR) {
    throw keyFileError(`has a scrypt work factor of ${workFactor}, over ${MAX_WORK_FACTOR}.`);
  }
}

export async function unlock(file: Uint8Array, passphrase: string): Promise<Buffer> {
  const decrypter = new Decrypter();
  for (const form of passphraseForms(passphrase)) decrypter.addPassphrase(form);
  decrypter.addIdentity({
    unwrapFileKey() {
      throw wrongPassphrase(passphrase);
    },
  });
  try {
    return Buffer.from(await decrypter.decrypt(file));
  } catch (error) {
    if (error instanceof AigisError || error instanceof RangeError) throw error;
    throw keyFileError('is truncated or damaged: it does not decrypt.');
  }
}
