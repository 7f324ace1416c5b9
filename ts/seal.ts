/** `aigis-kem/seal`: a message encrypted to a public key. The sender is not authenticated. */
import type { InPlace } from './ciphers/api.ts';
import { copyAad, plaintextLength } from './ciphers/arguments.ts';
import { CHACHA20_POLY1305, TAG_BYTES } from './ciphers/table.ts';
import type { Cipher } from './ciphers/types.ts';
import { decapsulator, encapsulate, infoOf, type SealingKem } from './seal/kem.ts';
import { allocate, ascii, byteLength, copyBytes, copyInto, view } from './shared/bytes.ts';
import { AigisError } from './shared/errors.ts';
import { internalOf } from './shared/internal.ts';
import type { Bytes, KemInfo, PreparedPublicKey, PreparedSecretKey } from './shared/types.ts';
import { suiteOf } from './suites/sealing.ts';
import type { SealingSuite } from './suites/types.ts';

const LABEL = /* @__PURE__ */ ascii('aigis-kem seal');

/** Each key encrypts one message, so the nonce need not vary. */
const NONCE = /* @__PURE__ */ new Uint8Array(12);

/** The cipher's key, from KDF(label ‖ version ‖ secret). Wipes the secret. */
function keyFrom({ kdf, version, keyBytes }: SealingSuite, sharedSecret: Bytes): Bytes {
  try {
    return kdf(Uint8Array.of(...LABEL, version), sharedSecret)
      .fill(0, keyBytes)
      .subarray(0, keyBytes);
  } finally {
    sharedSecret.fill(0);
  }
}

/** Encrypts `plaintext` to `publicKey`. `aad` is not sent, and `open` must be given the same. */
export function seal(
  kem: SealingKem,
  publicKey: Uint8Array | PreparedPublicKey,
  plaintext: Uint8Array,
  aad?: Uint8Array,
): Bytes {
  const info = infoOf(kem);
  const suite = suiteOf(info);
  const { cipherText, sharedSecret } = encapsulate(kem, info, publicKey);
  const key = keyFrom(suite, sharedSecret);
  let body: Bytes | undefined;
  try {
    const [associated, length] = [copyAad(CHACHA20_POLY1305, aad), plaintextLength(plaintext)];
    const split = 1 + cipherText.length;
    const sealed = allocate(split + length + TAG_BYTES);
    sealed[0] = suite.version;
    sealed.set(cipherText, 1);
    body = sealed.subarray(split);
    copyInto(body, plaintext, 0, length);
    internalOf<InPlace>(suite.cipher)(false, key, NONCE, associated, body);
    return sealed;
  } catch (error) {
    body?.fill(0);
    throw error;
  } finally {
    key.fill(0);
  }
}

/** Gives the KEM's ciphertext and the cipher's, if `sealed` is of this version and long enough. */
function partsOf(kem: KemInfo, version: number, sealed: Uint8Array): [Bytes, Uint8Array] {
  const length = byteLength(sealed, 'sealed');
  if (length > 0 && sealed[0] !== version) {
    const message = `The first byte of a sealed message is its version, which for ${kem.name} is ${version}, not ${sealed[0]}. It is for another KEM, from a later release, still encoded as text, or not a sealed message.`;
    throw new AigisError('UNSUPPORTED_FORMAT', message);
  }
  const split = 1 + kem.lengths.cipherText;
  if (length < split + TAG_BYTES) {
    const message = `The sealed message is truncated, or is for another KEM: it has ${length} bytes, and ${kem.name} makes at least ${split + TAG_BYTES}.`;
    throw new AigisError('DECRYPTION_FAILED', message);
  }
  return [copyBytes(view(sealed, 1, split - 1), 'sealed'), view(sealed, split, length - split)];
}

/** Decrypts what `seal` made. It returns the whole plaintext, or throws and releases none. */
export function open(
  kem: SealingKem,
  secretKey: Uint8Array | PreparedSecretKey,
  sealed: Uint8Array,
  aad?: Uint8Array,
): Bytes {
  const info = infoOf(kem);
  const decapsulate = decapsulator(kem, info, secretKey);
  const suite = suiteOf(info);
  const [cipherText, body] = partsOf(info, suite.version, sealed);
  let key: Bytes | undefined;
  let cipher: Cipher | undefined;
  try {
    key = keyFrom(suite, decapsulate(cipherText));
    cipher = suite.cipher(key, NONCE, aad);
    return cipher.decrypt(body);
  } catch (error) {
    const { code } = error as AigisError;
    if (code !== 'DECRYPTION_FAILED' && code !== 'INVALID_CIPHERTEXT') throw error;
    const message =
      'The sealed message does not open: it was changed or cut short, or was sealed with another key, KEM or aad.';
    throw new AigisError('DECRYPTION_FAILED', message);
  } finally {
    key?.fill(0);
    cipher?.clean();
  }
}
