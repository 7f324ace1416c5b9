/** Arrays that a caller gives for results. They spare the making and collecting of fresh ones. */
import { checkLength, describe, overlap } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import type { Encapsulation, KemInfo, KeyPair } from '../shared/types.ts';

/** `seeds.map(kem.keygen)` passes an index in its place, which asks for nothing. */
function isGiven(into: unknown): into is object {
  if (into === undefined || typeof into === 'number') return false;
  if (typeof into === 'object' && into !== null) return true;
  throw new AigisError('INVALID_TYPE', `into must be an earlier result, not ${describe(into)}.`);
}

function checkApart(first: Uint8Array, second: Uint8Array): void {
  if (overlap(first, second)) throw new AigisError('INVALID_ARGUMENT', "into's arrays overlap.");
}

// Each reads the caller's object once, and must do so before any other argument is checked.

export function keyPairIn({ lengths }: KemInfo, into?: KeyPair): KeyPair | undefined {
  if (!isGiven(into)) return undefined;
  const { publicKey, secretKey } = into;
  checkLength(publicKey, 'into.publicKey', lengths.publicKey);
  checkLength(secretKey, 'into.secretKey', lengths.secretKey);
  checkApart(publicKey, secretKey);
  return { publicKey, secretKey };
}

export function encapsulationIn(
  { lengths }: KemInfo,
  into?: Encapsulation,
): Encapsulation | undefined {
  if (!isGiven(into)) return undefined;
  const { cipherText, sharedSecret } = into;
  checkLength(cipherText, 'into.cipherText', lengths.cipherText);
  checkLength(sharedSecret, 'into.sharedSecret', lengths.sharedSecret);
  checkApart(cipherText, sharedSecret);
  return { cipherText, sharedSecret };
}
