/** A cipher object, the same for every cipher and backend. */
import { copyInto } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import type { Bytes } from '../shared/types.ts';
import {
  ciphertextLength,
  copyAad,
  plaintextLength,
  refuseOutput,
  sizedLength,
} from './arguments.ts';
import { type CipherEngine, crypt, Parameter } from './engine.ts';
import { type CipherRow, TAG_BYTES } from './table.ts';
import type { Cipher } from './types.ts';

/**
 * A backend reads each byte of a SharedArrayBuffer once. So one that changes cannot make the bytes
 * that are decrypted differ from those that were authenticated.
 */
export function createCipher(
  row: CipherRow,
  load: () => { engine: CipherEngine },
  givenKey: Uint8Array,
  givenNonce: Uint8Array,
  givenAad?: Uint8Array,
): Cipher {
  const keyLength = sizedLength(row, givenKey, 'key', row.keyLengths);
  const nonceLength = sizedLength(row, givenNonce, 'nonce', [row.nonceLength]);
  const aad = copyAad(row, givenAad);
  // One array for both: allocation is much of a short message's cost.
  const key = new Uint8Array(Parameter.tag);
  copyInto(key, givenNonce, Parameter.nonce, nonceLength);
  row.checkNonce?.(key.slice(Parameter.nonce));
  copyInto(key, givenKey, Parameter.key, keyLength);

  let encrypted = false;
  let cleaned = false;

  function check(length: number, output: unknown): void {
    if (cleaned)
      throw new AigisError('KEY_CLEANED', 'clean() has wiped this key. Make a new cipher.');
    refuseOutput(output);
    row.checkMessage?.(aad.length, length);
  }

  function run(decrypting: boolean, source: Uint8Array, length: number): Bytes {
    const { engine } = load();
    const textStart = row.secretbox ? TAG_BYTES : 0;
    const data = engine.allocate(decrypting ? length : length + TAG_BYTES);
    let done = false;
    try {
      done = crypt(engine, {
        cipher: row.id,
        decrypting,
        key,
        keyLength,
        nonce: undefined,
        aad,
        source,
        from: decrypting ? textStart : 0,
        data,
        start: decrypting ? 0 : textStart,
        length,
        tagStart: row.secretbox ? 0 : length,
      });
    } finally {
      if (!done) data.fill(0);
    }
    if (done) return data;
    const message = `${row.name} refused the message: it was changed, or the key, nonce or aad is not the sender's.`;
    throw new AigisError('DECRYPTION_FAILED', message);
  }

  function encrypt(plaintext: Uint8Array, output?: unknown): Bytes {
    const length = plaintextLength(plaintext);
    check(length, output);
    if (encrypted) {
      const message = `This object has encrypted once, and a nonce must not be used twice. Make a new ${row.name} cipher with a new nonce.`;
      throw new AigisError('NONCE_REUSED', message);
    }
    const sealed = run(false, plaintext, length);
    encrypted = true;
    return sealed;
  }

  function decrypt(ciphertext: Uint8Array, output?: unknown): Bytes {
    const length = ciphertextLength(ciphertext);
    check(length, output);
    return run(true, ciphertext, length);
  }

  function clean(): void {
    key.fill(0);
    cleaned = true;
  }

  return { encrypt, decrypt, clean };
}
