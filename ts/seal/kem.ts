/** The KEM's half of sealing. The KEM and a prepared key are the caller's, and are not trusted. */
import { checkArgument, notAKem } from '../kem/arguments.ts';
import { byteLength, checkLength, copyBytes, isBytes } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import { internalOf } from '../shared/internal.ts';
import type { Bytes, Encapsulation, KemInfo } from '../shared/types.ts';

/** A KEM of this package, or any other whose methods are synchronous, such as noble's ML-KEM. */
export interface SealingKem {
  readonly name?: string;
  readonly lengths: { readonly cipherText?: number };
  encapsulate(publicKey: Uint8Array): { cipherText: Uint8Array; sharedSecret: Uint8Array };
  decapsulate(cipherText: Uint8Array, secretKey: Uint8Array): Uint8Array;
}

const SIZES = ['publicKey', 'secretKey', 'cipherText', 'sharedSecret'] as const;
const NAMELESS = 'this KEM';
/** Fewer bytes could be guessed. The most, with the label, fit the 1,024 that the core's KDF takes. */
const SECRET_BYTES = { least: 16, most: 1000 };

/** The KEM's name and the sizes that it states, read once. It must state its ciphertext's. */
export function infoOf(kem: SealingKem): KemInfo {
  const { name, lengths: stated } = Object(kem);
  const lengths: Record<string, number> = {};
  for (const part of SIZES) {
    const size = stated?.[part];
    if (Number.isInteger(size) && size >= 0) lengths[part] = size;
  }
  if (!lengths.cipherText) throw notAKem(kem);
  return { name: typeof name === 'string' ? name : NAMELESS, lengths } as unknown as KemInfo;
}

/** Nobody will wait for a promise, so its rejection must not end the process. */
function isPromise(value: unknown): boolean {
  if (isBytes(value) || typeof Object(value).then !== 'function') return false;
  Promise.prototype.then.call(Promise.resolve(value), undefined, () => {});
  return true;
}

/** Calls a method, which must give its result at once. */
function callNow(owner: string, object: unknown, method: string, ...values: unknown[]): unknown {
  const body = Object(object)[method];
  if (typeof body !== 'function') {
    throw new AigisError('INVALID_TYPE', `${owner} has no ${method} method.`);
  }
  const result = Reflect.apply(body, object, values);
  if (!isPromise(result)) return result;
  const message = `${owner}.${method} is asynchronous, as a device's is, and seal and open are not. Pass the host's KEM, such as aigis768, and a key that the host holds.`;
  throw new AigisError('INVALID_TYPE', message);
}

/** True for a prepared key of this KEM. Any other key must have the size that the KEM states. */
function isPrepared(info: KemInfo, argument: 'publicKey' | 'secretKey', key: unknown): boolean {
  const method = argument === 'publicKey' ? 'encapsulate' : 'decapsulate';
  if (isBytes(key) || !(method in Object(key))) {
    if (argument in info.lengths) checkArgument(info, argument, key);
    return false;
  }
  const owner = internalOf<KemInfo | undefined>(key as object)?.name;
  if (owner === undefined || owner === info.name) return true;
  const message = `${argument} was prepared for ${owner}, not for ${info.name}.`;
  throw new AigisError('INVALID_ARGUMENT', message);
}

/** Moves a secret that a KEM gave into an array of our own. */
function takeSecret({ name, lengths }: KemInfo, secret: unknown): Bytes {
  const label = `The shared secret from ${name}`;
  const length = byteLength(secret, label);
  try {
    checkLength(secret, label, lengths.sharedSecret ?? length);
    const { least, most } = SECRET_BYTES;
    if (length >= least && length <= most) return copyBytes(secret, label);
    const message = `${label} must be ${least} to ${most} bytes, not ${length}.`;
    throw new AigisError('INVALID_LENGTH', message);
  } finally {
    Uint8Array.prototype.fill.call(secret, 0);
  }
}

/** Gives private copies of what the KEM made. */
export function encapsulate(kem: SealingKem, info: KemInfo, publicKey: unknown): Encapsulation {
  const result = isPrepared(info, 'publicKey', publicKey)
    ? callNow('publicKey', publicKey, 'encapsulate')
    : callNow('kem', kem, 'encapsulate', publicKey);
  const { cipherText, sharedSecret: secret } = Object(result);
  [cipherText, secret].forEach(isPromise);
  const sharedSecret = takeSecret(info, secret);
  try {
    const label = `The ciphertext from ${info.name}`;
    checkLength(cipherText, label, info.lengths.cipherText);
    return { cipherText: copyBytes(cipherText, label), sharedSecret };
  } catch (error) {
    sharedSecret.fill(0);
    throw error;
  }
}

/** Checks the key at once, and gives the function that decapsulates with it. */
export function decapsulator(
  kem: SealingKem,
  info: KemInfo,
  secretKey: unknown,
): (cipherText: Uint8Array) => Bytes {
  const prepared = isPrepared(info, 'secretKey', secretKey);
  return (cipherText) =>
    takeSecret(
      info,
      prepared
        ? callNow('secretKey', secretKey, 'decapsulate', cipherText)
        : callNow('kem', kem, 'decapsulate', cipherText, secretKey),
    );
}
